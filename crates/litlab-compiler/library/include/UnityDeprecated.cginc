// Empty when included by itself. Its names come with UnityStandardBRDF.cginc and UnityImageBasedLighting.cginc.
