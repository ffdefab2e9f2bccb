//! The picture, and what the pointer does to it.

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, emath::GuiRounding, pos2, vec2,
};
use litlab_live::{Inspection, Motion, Owner, Shot, View};

use crate::state::{Answers, Choices, Tab, pixel_at};

const ZOOM_PER_POINT: f32 = 0.003;
const HANDLE_RADIUS: f32 = 8.0;

pub fn viewport(ui: &mut Ui, choices: &mut Choices, answers: &Answers) {
    let scale = ui.pixels_per_point();
    let area = ui.available_rect_before_wrap().round_to_pixels(scale);
    let fitted = <[f32; 2]>::from(area.size() * scale).map(|side| side.round().max(1.0) as u32);
    choices.setup.size = choices.fits_window.then_some(fitted);
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 0.0, ui.visuals().extreme_bg_color);
    let Some((shot, texture)) = &answers.shot else {
        let text = if answers.is_held {
            "Nothing can be drawn until the error in the Console is mended"
        } else {
            "Loading…"
        };
        return caption(&painter, area.center(), Align2::CENTER_CENTER, text, Color32::WHITE);
    };

    let size = Vec2::from(shot.picture.size().map(|side| side as f32));
    let rect = Rect::from_center_size(area.center(), size * (area.size() / size).min_elem());
    painter.rect_filled(rect, 0.0, Color32::BLACK);
    painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    let response = ui.allocate_rect(rect, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Picture"));
    navigate(ui, &response, &shot.inspection, choices);
    // A shadow map is not seen through the camera.
    if shot.picture.size() == shot.size() {
        pick(&painter, &response, shot, choices);
        if !choices.hides_lights {
            light_handles(ui, &painter, rect, &shot.inspection, choices);
        }
    }
    if answers.is_held {
        let text = "This is the last good picture: see the Console";
        caption(
            &painter,
            area.center_top() + vec2(0.0, 12.0),
            Align2::CENTER_TOP,
            text,
            Color32::from_rgb(255, 130, 120),
        );
    }
    if let Some(text) = legend(shot, &choices.setup.view) {
        caption(&painter, area.left_bottom() + vec2(10.0, -10.0), Align2::LEFT_BOTTOM, &text, Color32::WHITE);
    }
}

fn navigate(ui: &Ui, response: &Response, inspection: &Inspection, choices: &mut Choices) {
    let (has_shift, zoom) = ui.input(|input| {
        (input.modifiers.shift, input.zoom_delta() * (input.smooth_scroll_delta.y * ZOOM_PER_POINT).exp())
    });
    let by: [f32; 2] = (response.drag_delta() / response.rect.height()).into();
    let motion = if response.drag_delta() != Vec2::ZERO {
        if response.dragged_by(PointerButton::Primary) && !has_shift { Motion::Orbit(by) } else { Motion::Pan(by) }
    } else if response.contains_pointer() && zoom != 1.0 {
        Motion::Zoom(zoom)
    } else {
        return;
    };
    inspection.move_camera(&mut choices.setup.edits, motion);
}

fn pick(painter: &Painter, response: &Response, shot: &Shot, choices: &mut Choices) {
    let rect = response.rect;
    let pixel_side = rect.height() / shot.size()[1] as f32;
    let middle_of = |[x, y]: [u32; 2]| rect.min + vec2(x as f32 + 0.5, y as f32 + 0.5) * pixel_side;
    let place_of = |at: Pos2| (at - rect.center()) / rect.height();
    // Pointers report the corner of a screen pixel, which rounding could put on either side of a border.
    let nudge = Vec2::splat(0.25 / painter.pixels_per_point());
    if let Some(pixel) = response.hover_pos().and_then(|at| pixel_at(place_of(at + nudge), shot.size())) {
        if response.clicked() {
            (choices.picked, choices.tab) = (Some(place_of(middle_of(pixel))), Tab::Pixel);
        }
        let [r, g, b, a] = shot.picture.pixel(pixel[0], pixel[1]).unwrap_or_default();
        let text = format!("{},{}  ({r:.3}, {g:.3}, {b:.3}, {a:.3})", pixel[0], pixel[1]);
        caption(
            painter,
            painter.clip_rect().right_bottom() - vec2(10.0, 10.0),
            Align2::RIGHT_BOTTOM,
            &text,
            Color32::WHITE,
        );
    }
    if let Some(pixel) = choices.pixel(shot.size()) {
        let marker = Rect::from_center_size(middle_of(pixel), Vec2::splat(pixel_side.max(9.0)));
        painter.rect_stroke(marker, 0.0, Stroke::new(3.0, Color32::BLACK), StrokeKind::Outside);
        painter.rect_stroke(marker.expand(1.0), 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Outside);
    }
}

/// A light outside the picture has its handle on the edge.
fn light_handles(ui: &Ui, painter: &Painter, rect: Rect, inspection: &Inspection, choices: &mut Choices) {
    for handle in inspection.light_handles(&choices.setup.edits) {
        let Owner::Light(name) = &handle.owner else { continue };
        let inside = rect.shrink((2.0 * HANDLE_RADIUS).min(rect.size().min_elem() / 2.0));
        let at = inside.clamp(rect.center() + Vec2::from(handle.place) * rect.height());
        let grip = Rect::from_center_size(at, Vec2::splat(2.5 * HANDLE_RADIUS));
        let response = ui.interact(grip, ui.scope_id().with(&handle.owner), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Handle of {}", name.text)));
        let response = response.on_hover_text(format!("{}: drag to move", name.text)).on_hover_cursor(CursorIcon::Grab);
        if response.clicked() || response.drag_started() {
            choices.select(handle.owner.clone());
        }
        if response.drag_delta() != Vec2::ZERO {
            inspection.drag_light(
                &mut choices.setup.edits,
                &handle.owner,
                (response.drag_delta() / rect.height()).into(),
            );
        }
        let is_selected = choices.selection.as_ref() == Some(&handle.owner);
        let [r, g, b] = handle.color.map(|channel| (channel * 255.0) as u8);
        if handle.direction != [0.0; 2] {
            painter.arrow(
                at,
                Vec2::from(handle.direction) * 5.0 * HANDLE_RADIUS,
                Stroke::new(1.5, Color32::from_rgb(r, g, b)),
            );
        }
        let outline = Stroke::new(2.0, if is_selected { Color32::from_rgb(255, 140, 0) } else { Color32::BLACK });
        painter.circle(at, HANDLE_RADIUS, Color32::from_rgb(r, g, b), outline);
    }
}

fn legend(shot: &Shot, view: &View) -> Option<String> {
    Some(match (view, &shot.range) {
        (View::After(number), _) => format!("After draw {number}"),
        (View::Only(number), _) => format!("Draw {number} alone"),
        (View::Variable(shown, _), Some(range)) => {
            let nan =
                Some(range.nan_pixels).filter(|&count| count > 0).map(|count| format!("; {count} NaN pixels are cyan"));
            format!("{}: {} to {}{}", shown.name, range.min, range.max, nan.unwrap_or_default())
        }
        _ => return None,
    })
}

fn caption(painter: &Painter, at: Pos2, anchor: Align2, text: &str, color: Color32) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(13.0), color);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand(4.0), 3.0, Color32::from_black_alpha(190));
    painter.galley(rect.min, galley, color);
}
