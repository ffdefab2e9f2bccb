// Macros for GPU instancing and for stereo, which builds on it.
//
// litlab draws each object by itself, so in a picture these macros are empty. The instanced variants exist for
// checking: they need the same fields and names in your code as they do in Unity.
#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED

// The platform can draw instances.
#define UNITY_SUPPORT_INSTANCING
// The platform can draw the two eyes as instances.
#define UNITY_SUPPORT_STEREO_INSTANCING
// The engine, not the shader, sets the length of per-instance arrays.
#define UNITY_INSTANCING_SUPPORT_FLEXIBLE_ARRAY_SIZE
// Opens a constant buffer of per-instance data.
#define UNITY_INSTANCING_CBUFFER_SCOPE_BEGIN(name) CBUFFER_START(name)
// Closes UNITY_INSTANCING_CBUFFER_SCOPE_BEGIN.
#define UNITY_INSTANCING_CBUFFER_SCOPE_END CBUFFER_END

#ifdef INSTANCING_ON
    // This variant draws instances, with their data in arrays.
    #define UNITY_INSTANCING_ENABLED
#endif
#ifdef PROCEDURAL_INSTANCING_ON
    // This variant draws instances, whose data a function of the shader fetches.
    #define UNITY_PROCEDURAL_INSTANCING_ENABLED
#endif
#ifdef DOTS_INSTANCING_ON
    // This variant draws instances for Entities or the GPU Resident Drawer.
    #define UNITY_DOTS_INSTANCING_ENABLED
#endif
#if defined(STEREO_INSTANCING_ON) && !defined(UNITY_STEREO_INSTANCING_ENABLED)
    // Both eyes are drawn in one call, as two instances.
    #define UNITY_STEREO_INSTANCING_ENABLED
#endif

// ---- The instance's number

#if defined(INSTANCING_ON) || defined(PROCEDURAL_INSTANCING_ON) || defined(DOTS_INSTANCING_ON) \
    || defined(UNITY_STEREO_INSTANCING_ENABLED)
    // For #if: whether this variant draws instances of any kind.
    #define UNITY_ANY_INSTANCING_ENABLED 1
    #define LITLAB_IF_INSTANCED(code) code

    static uint unity_InstanceID; // The instance being drawn, set by UNITY_SETUP_INSTANCE_ID.
    int unity_BaseInstanceID; // The number of the draw's first instance.
    int unity_InstanceCount; // How many instances the draw has.

    // Sets unity_InstanceID, and in stereo the eye, from SV_InstanceID.
    void UnitySetupInstanceID(uint id)
    {
        #ifdef UNITY_STEREO_INSTANCING_ENABLED
            unity_StereoEyeIndex = id % 2;
            id /= 2;
        #endif
        unity_InstanceID = unity_BaseInstanceID + id;
    }

    #ifndef PROCEDURAL_INSTANCING_ON
        #define LITLAB_FETCH_INSTANCE
    #elif defined(UNITY_INSTANCING_PROCEDURAL_FUNC)
        void UNITY_INSTANCING_PROCEDURAL_FUNC();
        #define LITLAB_FETCH_INSTANCE UNITY_INSTANCING_PROCEDURAL_FUNC();
    #else
        #error procedural instancing needs `#pragma instancing_options procedural:FunctionName`
    #endif

    // The instance number in a struct that has UNITY_VERTEX_INPUT_INSTANCE_ID.
    #define UNITY_GET_INSTANCE_ID(source) source.instanceID
#else
    // For #if: whether this variant draws instances of any kind.
    #define UNITY_ANY_INSTANCING_ENABLED 0
    #define LITLAB_IF_INSTANCED(code)
#endif

// Hands the instance number on. Both structs need UNITY_VERTEX_INPUT_INSTANCE_ID.
#define UNITY_TRANSFER_INSTANCE_ID(source, target) LITLAB_IF_INSTANCED(target.instanceID = source.instanceID)
// What UNITY_VERTEX_INPUT_INSTANCE_ID is unless you define it.
#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID LITLAB_IF_INSTANCED(uint instanceID : SV_InstanceID;)
// What UNITY_SETUP_INSTANCE_ID is unless you define it.
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(source) \
    LITLAB_IF_INSTANCED({ UnitySetupInstanceID(source.instanceID); LITLAB_FETCH_INSTANCE })
#ifndef UNITY_VERTEX_INPUT_INSTANCE_ID
    // In a struct: the field `instanceID`, in instanced variants.
    #define UNITY_VERTEX_INPUT_INSTANCE_ID DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
#ifndef UNITY_SETUP_INSTANCE_ID
    // First in a program: selects the instance. The struct needs UNITY_VERTEX_INPUT_INSTANCE_ID.
    #define UNITY_SETUP_INSTANCE_ID(source) DEFAULT_UNITY_SETUP_INSTANCE_ID(source)
#endif

// ---- Per-instance properties

#if defined(INSTANCING_ON) && !defined(DOTS_INSTANCING_ON)
    // The declared length of per-instance arrays.
    #define UNITY_INSTANCED_ARRAY_SIZE 2
    // Opens a list of per-instance properties.
    #define UNITY_INSTANCING_BUFFER_START(list) cbuffer UnityInstancing_##list { struct {
    // Closes a list of per-instance properties and names it.
    #define UNITY_INSTANCING_BUFFER_END(list) } list##Array[UNITY_INSTANCED_ARRAY_SIZE]; };
    // The current instance's value of a property in the named list.
    #define UNITY_ACCESS_INSTANCED_PROP(list, name) list##Array[unity_InstanceID].name
#else
    #ifdef PROCEDURAL_INSTANCING_ON
        // Opens a list of per-instance properties.
        #define UNITY_INSTANCING_BUFFER_START(list)
        // Closes a list of per-instance properties and names it.
        #define UNITY_INSTANCING_BUFFER_END(list)
    #else
        // Opens a list of per-instance properties. Without instancing it is a constant buffer of that name.
        #define UNITY_INSTANCING_BUFFER_START(list) CBUFFER_START(list)
        // Closes a list of per-instance properties and names it.
        #define UNITY_INSTANCING_BUFFER_END(list) CBUFFER_END
    #endif
    // The current instance's value of a property in the named list.
    #define UNITY_ACCESS_INSTANCED_PROP(list, name) name
#endif
#if defined(PROCEDURAL_INSTANCING_ON) && !defined(INSTANCING_ON)
    // Declares a per-instance property, for the procedural function to fill.
    #define UNITY_DEFINE_INSTANCED_PROP(type, name) static type name;
#else
    // Declares a per-instance property. Read it with UNITY_ACCESS_INSTANCED_PROP.
    #define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#endif

#if defined(INSTANCING_ON) || defined(DOTS_INSTANCING_ON)
    #include "UnityDOTSInstancing.hlsl"
#endif

// ---- The eye

#ifdef UNITY_STEREO_INSTANCING_ENABLED
    #define LITLAB_IN_STEREO(code) code
#else
    #define LITLAB_IN_STEREO(code)
#endif
#define LITLAB_EYE stereoTargetEyeIndexAsRTArrayIdx

// What UNITY_VERTEX_OUTPUT_STEREO is unless you define it.
#define DEFAULT_UNITY_VERTEX_OUTPUT_STEREO LITLAB_IN_STEREO(uint LITLAB_EYE : SV_RenderTargetArrayIndex;)
// What UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO is unless you define it.
#define DEFAULT_UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(target) LITLAB_IN_STEREO(target.LITLAB_EYE = unity_StereoEyeIndex)
// What UNITY_TRANSFER_VERTEX_OUTPUT_STEREO is unless you define it.
#define DEFAULT_UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(source, target) \
    LITLAB_IN_STEREO(target.LITLAB_EYE = source.LITLAB_EYE;)
// What UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX is unless you define it.
#define DEFAULT_UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(source) \
    LITLAB_IN_STEREO(unity_StereoEyeIndex = source.LITLAB_EYE;)

#ifndef UNITY_VERTEX_OUTPUT_STEREO
    // In a vertex output: the field that says which eye to draw to, in stereo variants.
    #define UNITY_VERTEX_OUTPUT_STEREO DEFAULT_UNITY_VERTEX_OUTPUT_STEREO
#endif
#ifndef UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO
    // In a vertex program: fills the UNITY_VERTEX_OUTPUT_STEREO field.
    #define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(target) DEFAULT_UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(target)
#endif
#ifndef UNITY_TRANSFER_VERTEX_OUTPUT_STEREO
    // Copies the UNITY_VERTEX_OUTPUT_STEREO field from one struct to another.
    #define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(from, to) DEFAULT_UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(from, to)
#endif
#ifndef UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX
    // First in a later stage: selects the eye. The struct needs UNITY_VERTEX_OUTPUT_STEREO.
    #define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(source) DEFAULT_UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(source)
#endif

#endif
