//! Draws a scene into ratatui's buffer.

use super::colors::Palette;
use crate::scene::{Line, Panel, Scene, Style};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

pub fn draw_scene(scene: &Scene, palette: Palette, frame: &mut Buffer) {
    let map = &scene.map;
    for (position, cell) in clip(map.rect, frame).positions().zip(map.cells.values()) {
        frame[position].set_char(cell.glyph.unwrap_or(' ')).set_style(palette.convert(cell.style));
    }
    for region in &scene.texts {
        paragraph(&region.lines, palette).render(clip(region.rect, frame), frame);
    }
    if let Some(panel) = &scene.panel {
        draw_panel(panel, palette, frame);
    }
}

fn draw_panel(panel: &Panel, palette: Palette, frame: &mut Buffer) {
    let area = clip(panel.rect, frame);
    let title = text::Span::styled(format!(" {} ", panel.title), palette.convert(Style::KEY));
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(palette.convert(Style::FAINT))
        .title(title)
        .padding(Padding::horizontal(1));
    Clear.render(area, frame);
    paragraph(&panel.lines, palette).block(border).render(area, frame);
}

/// The part of `area` that is inside the frame.
fn clip(area: shiver_sdk::Rect, frame: &Buffer) -> Rect {
    Rect::new(area.x as u16, area.y as u16, area.width as u16, area.height as u16)
        .intersection(frame.area)
}

fn paragraph(lines: &[Line], palette: Palette) -> Paragraph<'static> {
    let lines: Vec<_> = lines.iter().map(|line| styled_line(line, palette)).collect();
    Paragraph::new(lines)
}

fn styled_line(line: &Line, palette: Palette) -> text::Line<'static> {
    let spans = line.0.iter();
    spans.map(|span| text::Span::styled(span.text.clone(), palette.convert(span.style))).collect()
}
