// Properties that Entities and the GPU Resident Drawer keep for each instance.
//
// litlab never draws these variants. For checking, each property is a static variable of the declared type.
#ifndef UNITY_DOTS_INSTANCING_INCLUDED
#define UNITY_DOTS_INSTANCING_INCLUDED

// Opens a list of properties that an entity may override.
#define UNITY_DOTS_INSTANCING_START(list)
// Closes UNITY_DOTS_INSTANCING_START.
#define UNITY_DOTS_INSTANCING_END(list)
// Declares a property that an entity may override.
#define UNITY_DOTS_INSTANCED_PROP(type, name) static type litlabOfEntity##name;
// Declares a property that an entity may override.
#define UNITY_DOTS_INSTANCED_PROP_OVERRIDE_SUPPORTED UNITY_DOTS_INSTANCED_PROP
// Declares a property that every entity overrides.
#define UNITY_DOTS_INSTANCED_PROP_OVERRIDE_REQUIRED UNITY_DOTS_INSTANCED_PROP
// Declares a property that no entity overrides.
#define UNITY_DOTS_INSTANCED_PROP_OVERRIDE_DISABLED UNITY_DOTS_INSTANCED_PROP

#ifdef DOTS_INSTANCING_ON
    // The entity's value of a property.
    #define UNITY_ACCESS_DOTS_INSTANCED_PROP(type, name) ((type)litlabOfEntity##name)
    // The entity's value of a property, else the material's.
    #define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_DEFAULT(type, name) ((type)litlabOfEntity##name)
    // The entity's value of a property, else the given one.
    #define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_CUSTOM_DEFAULT(type, name, otherwise) ((type)litlabOfEntity##name)
    // A property's value under either kind of instancing.
    #define UNITY_ACCESS_DOTS_AND_TRADITIONAL_INSTANCED_PROP(type, list, name) ((type)litlabOfEntity##name)
    // URP 12's way to read a property from a macro of the same name: `Metadata` goes before that name.
    #define UNITY_ACCESS_DOTS_INSTANCED_PROP_FROM_MACRO(type, metadataName) ((type)0)
    // The colour by which the editor picks the entity.
    #define UNITY_ACCESS_DOTS_INSTANCED_SELECTION_VALUE(name, submesh, otherwise) otherwise
    // The entity's matrix from object to world space.
    #define UNITY_DOTS_MATRIX_M unity_ObjectToWorld
    // The entity's matrix from world to object space.
    #define UNITY_DOTS_MATRIX_I_M unity_WorldToObject
    // Fetches the entity's properties into static variables; a shader redefines it.
    #define UNITY_SETUP_DOTS_MATERIAL_PROPERTY_CACHES()
    // The number of the entity being drawn.
    uint GetDOTSInstanceIndex() { return unity_InstanceID; }
#else
    // The entity's value of a property; here the material's.
    #define UNITY_ACCESS_DOTS_INSTANCED_PROP(type, name) name
    // The entity's value of a property, else the material's.
    #define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_DEFAULT(type, name) name
    // The entity's value of a property; here the material's.
    #define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_CUSTOM_DEFAULT(type, name, otherwise) name
    // A property's value under either kind of instancing.
    #define UNITY_ACCESS_DOTS_AND_TRADITIONAL_INSTANCED_PROP(type, list, name) UNITY_ACCESS_INSTANCED_PROP(list, name)
#endif
// A property's value under either kind of instancing, else the material's.
#define UNITY_ACCESS_DOTS_AND_TRADITIONAL_INSTANCED_PROP_WITH_DEFAULT UNITY_ACCESS_DOTS_AND_TRADITIONAL_INSTANCED_PROP

#endif
