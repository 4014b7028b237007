//! A scene into ratatui's buffer.

use super::colors::Depth;
use crate::scene::{Line, Scene, Style};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

pub fn draw(scene: &Scene, depth: Depth, frame: &mut Buffer) {
    let window = frame.area;
    let place = |area: shiver_sdk::Rect| {
        Rect::new(area.x as u16, area.y as u16, area.width as u16, area.height as u16)
            .intersection(window)
    };
    let paragraph = |lines: &[Line]| {
        let spans = |line: &Line| {
            line.0
                .iter()
                .map(|span| text::Span::styled(span.text.clone(), depth.style(span.style)))
                .collect::<text::Line>()
        };
        Paragraph::new(lines.iter().map(spans).collect::<Vec<_>>())
    };
    let (area, cells) = &scene.map;
    for (position, cell) in place(*area).positions().zip(cells.values()) {
        frame[position].set_char(cell.glyph.unwrap_or(' ')).set_style(depth.style(cell.style));
    }
    for (_, area, lines) in &scene.texts {
        paragraph(lines).render(place(*area), frame);
    }
    if let Some(panel) = &scene.panel {
        let title = text::Span::styled(format!(" {} ", panel.title), depth.style(Style::KEY));
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(depth.style(Style::FAINT));
        Clear.render(place(panel.area), frame);
        let block = block.title(title).padding(Padding::horizontal(1));
        paragraph(&panel.lines).block(block).render(place(panel.area), frame);
    }
}
