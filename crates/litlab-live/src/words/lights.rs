//! What became of a light on an object, in words.

use litlab::Language;
use litlab_render::{LightUse, Reason, Role};

use super::Words;

impl Words {
    /// The English is that of `litlab frame`.
    pub(crate) fn light_use(self, used: &LightUse, pixel_light_count: u32) -> String {
        if self.0 != Language::Chinese {
            return used.explain(pixel_light_count);
        }
        let percent = 100.0 * (1.0 - used.weight);
        let fading = used.fades_into.map(|next| format!("；它排在本组末尾，有 {percent:.0}% 过渡为{}", role(next)));
        let why_sh = match used.role {
            Role::Sh if used.directional => "；平行光不会逐顶点计算",
            Role::Sh if used.lightmapped => "；使用光照贴图的物体没有逐顶点光源",
            Role::Sh => "；逐顶点光源的名额已满",
            _ => "",
        };
        format!("{}：{}{why_sh}{}", role(used.role), reason(used, pixel_light_count), fading.unwrap_or_default())
    }
}

fn role(role: Role) -> &'static str {
    match role {
        Role::Main => "主光源",
        Role::Pixel => "逐像素",
        Role::Vertex => "逐顶点",
        Role::Sh => "球谐函数（SH）",
        Role::Culled => "已剔除",
    }
}

fn reason(used: &LightUse, pixel_light_count: u32) -> String {
    let rank = used.rank;
    match used.reason {
        Reason::OtherLayer => "它的剔除遮罩不含该物体所在的图层".into(),
        Reason::TooDim => "它的强度几乎为零".into(),
        Reason::OutOfReach => "该物体的包围盒在它的范围之外".into(),
        Reason::BestDirectional => "在不带 Cookie 的平行光中，它最重要".into(),
        Reason::Important => "它的渲染模式是“重要”".into(),
        Reason::WithinPixelCount | Reason::PastPixelCount => {
            format!("重要性排第 {rank}，而逐像素光源数量为 {pixel_light_count}")
        }
        Reason::NotImportant => "它的渲染模式是“不重要”".into(),
        Reason::NoAddPass => "着色器没有 ForwardAdd Pass".into(),
        Reason::NoBasePass => "它没有分到 Add Pass，而着色器也没有 ForwardBase Pass".into(),
        Reason::OnlyDirectional => "它没有分到 Add Pass，而 Base Pass 带有 OnlyDirectional 标签".into(),
        Reason::VertexLitPass => format!("重要性排第 {rank}，而顶点光照的 Pass 只接受最靠前的几个光源"),
        Reason::Leftover => "没有 Pass 要求光照，但这个光源的值是之前的绘制留下的".into(),
        Reason::NoLitPass => "着色器中没有哪个 Pass 的 LightMode 要求光照".into(),
        Reason::InLightmap => "它已烘焙进该物体的光照贴图".into(),
        Reason::NoLightmap => "它的模式是“烘焙”，而该物体没有光照贴图".into(),
        Reason::Subtractive => "它已烘焙进光照贴图，只从中减去它的实时阴影".into(),
        Reason::Shadowmask => "在平行光中它最重要，其烘焙阴影来自阴影遮罩（Shadowmask）".into(),
        Reason::LightmapPass => "该物体由 VertexLM Pass 绘制，只用光照贴图，不用光源".into(),
        Reason::Sun => "场景把它指定为太阳".into(),
        Reason::Brightest => "在平行光中它最重要".into(),
        Reason::WithinLimit(limit) | Reason::PastLimit(limit) => {
            format!("在附加光源中重要性排第 {rank}，而每个物体的上限是 {limit}")
        }
        Reason::ForwardPlus => "Forward+ 让每个像素得到所有照得到它的光源".into(),
        Reason::NoForwardPlusKeyword => "渲染器是 Forward+，而着色器没有对应的变体".into(),
        Reason::AdditionalLightsOff => "管线关闭了附加光源".into(),
        Reason::OutOfView => "摄像机看不到它范围内的任何地方".into(),
        Reason::PastCameraLimit => "摄像机的附加光源名额已满".into(),
        Reason::OtherLightLayer => "它与该物体没有共同的渲染层".into(),
        Reason::LayerNotDrawn => "渲染器的层遮罩不包含该物体".into(),
        Reason::NoUrpPass => "URP 不绘制该着色器的任何 Pass".into(),
    }
}
