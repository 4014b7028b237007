//! Draws a scene into ratatui's buffer.

use super::colors::ColorDepth;
use crate::scene::{Line, Panel, Scene, Style};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

pub fn draw_scene(scene: &Scene, depth: ColorDepth, frame: &mut Buffer) {
    let map = &scene.map;
    for (position, cell) in clip(map.rect, frame).positions().zip(map.cells.values()) {
        frame[position].set_char(cell.glyph.unwrap_or(' ')).set_style(depth.convert(cell.style));
    }
    for region in &scene.texts {
        paragraph(&region.lines, depth).render(clip(region.rect, frame), frame);
    }
    if let Some(panel) = &scene.panel {
        draw_panel(panel, depth, frame);
    }
}

fn draw_panel(panel: &Panel, depth: ColorDepth, frame: &mut Buffer) {
    let area = clip(panel.rect, frame);
    let title = text::Span::styled(format!(" {} ", panel.title), depth.convert(Style::KEY));
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(depth.convert(Style::FAINT))
        .title(title)
        .padding(Padding::horizontal(1));
    Clear.render(area, frame);
    paragraph(&panel.lines, depth).block(border).render(area, frame);
}

/// The part of `area` that is inside the frame.
fn clip(area: shiver_sdk::Rect, frame: &Buffer) -> Rect {
    Rect::new(area.x as u16, area.y as u16, area.width as u16, area.height as u16)
        .intersection(frame.area)
}

fn paragraph(lines: &[Line], depth: ColorDepth) -> Paragraph<'static> {
    let lines: Vec<_> = lines.iter().map(|line| styled_line(line, depth)).collect();
    Paragraph::new(lines)
}

fn styled_line(line: &Line, depth: ColorDepth) -> text::Line<'static> {
    let spans = line.0.iter();
    spans.map(|span| text::Span::styled(span.text.clone(), depth.convert(span.style))).collect()
}
