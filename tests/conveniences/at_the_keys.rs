//! A player at the screens, with no terminal between.

use crate::rig::{Run, Stage};
use shiver::unstable::scene::{Key, Line, Response, ScreenStack, paint_stack};

pub struct Player {
    pub run: Run,
    stack: ScreenStack,
}

impl Player {
    pub fn new(stage: &Stage, scenario: &str) -> Self {
        let run = stage.open(scenario);
        Self { stack: ScreenStack::new(&run.0, false, Vec::new()), run }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press_key(key.into());
        }
        self
    }

    pub fn press_key(&mut self, key: Key) -> &mut Self {
        let game = &mut self.run.0;
        let mut response = self.stack.press(key, game);
        while let Response::Play(command) = response {
            let played = game.execute(command.clone()).unwrap();
            self.stack.after_command(game, &command, &played);
            response = self.stack.continue_errand(game);
        }
        self
    }

    /// All the text on the screen, with one space for each gap or break.
    pub fn screen(&mut self) -> String {
        let scene = paint_stack(&mut self.stack, &self.run.0, 80, 24);
        let mut lines: Vec<Line> = scene.texts.into_iter().flat_map(|text| text.lines).collect();
        lines.extend(scene.panel.into_iter().flat_map(|panel| panel.lines));
        let mut text = String::new();
        for line in lines {
            text.extend(line.0.into_iter().map(|span| span.text));
            text.push(' ');
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        crate::rig::assert_has(&self.screen(), &[text]);
        self
    }

    #[track_caller]
    pub fn is_on_turn(&mut self, turn: u32) -> &mut Self {
        let screen = self.screen();
        assert_eq!(self.run.world().turn, turn, "{screen}");
        self
    }

    #[track_caller]
    pub fn is_at(&mut self, x: i32, y: i32) -> &mut Self {
        let screen = self.screen();
        assert_eq!(self.run.world().player().pos, shiver::Pos::new(x, y), "{screen}");
        self
    }
}
