// Where the pass of a Sprite Unlit graph was before version 12.

#include "Packages/com.unity.render-pipelines.universal/Editor/2D/ShaderGraph/Includes/SpriteUnlitPass.hlsl"
