// The interpolators that Lit's maps need, as LITLAB_TANGENT_FIELDS, and how a vertex program fills them.

#if defined(_NORMALMAP) || defined(_DETAIL)
    // Set when `Varyings` has `tangentWS`.
    #define REQUIRES_WORLD_SPACE_TANGENT_INTERPOLATOR
#endif
#ifdef _PARALLAXMAP
    // Set when `Varyings` has `viewDirTS`.
    #define REQUIRES_TANGENT_SPACE_VIEW_DIR_INTERPOLATOR
#endif

#ifdef REQUIRES_WORLD_SPACE_TANGENT_INTERPOLATOR
    #define LITLAB_TANGENT_FIELD half4 tangentWS : TEXCOORD3;
    #define LITLAB_WRITE_TANGENT(to, tangent) to.tangentWS = tangent
#else
    #define LITLAB_TANGENT_FIELD
    #define LITLAB_WRITE_TANGENT(to, tangent)
#endif

#ifdef REQUIRES_TANGENT_SPACE_VIEW_DIR_INTERPOLATOR
    #define LITLAB_TANGENT_FIELDS LITLAB_TANGENT_FIELD half3 viewDirTS : TEXCOORD7;
    #define LITLAB_WRITE_TANGENTS(to, tangent, positionWS) \
        LITLAB_WRITE_TANGENT(to, tangent); \
        to.viewDirTS = GetViewDirectionTangentSpace(tangent, to.normalWS, GetWorldSpaceNormalizeViewDir(positionWS))
#else
    #define LITLAB_TANGENT_FIELDS LITLAB_TANGENT_FIELD
    #define LITLAB_WRITE_TANGENTS(to, tangent, positionWS) LITLAB_WRITE_TANGENT(to, tangent)
#endif
