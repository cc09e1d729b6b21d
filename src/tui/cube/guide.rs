//! What the screen says and marks while a solution or a lesson is followed, and the list of stages to practise.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Screen;
use crate::cube::{Algorithm, Sight, Syllabus, Topic};
use crate::play::{Guide, GuideKind};
use crate::service::{Errand, Method};

impl Screen {
    /// What to look at now. The marks have been carried along by the turns since it was said.
    pub(super) fn sight(&self) -> Option<Sight> {
        let practice = self.practice();
        let place = practice.guide.as_ref()?.place(practice.made())?;
        let mut sight = place.note?.sight.clone()?;
        for turn in &practice.turns()[place.run.start..practice.made()] {
            let mut marks = vec!['-'; sight.marks.len()];
            sight.marks.chars().zip(turn.destinations()).for_each(|(mark, &to)| marks[to] = mark);
            sight.marks = marks.into_iter().collect();
        }
        if practice.strays() > 0 {
            sight.homes.clear();
        }
        Some(sight)
    }

    /// Moves the eye when a lesson asks for another side, and otherwise leaves it where it was put.
    pub(super) fn follow_sight(&mut self) {
        let side = self.sight().map_or((false, false), |sight| (sight.from_left, sight.from_below));
        if std::mem::replace(&mut self.side, side) != side {
            self.look_home();
        }
    }

    pub(super) fn look_home(&mut self) {
        let sign = |is_other: bool| if is_other { -1.0 } else { 1.0 };
        self.camera = self.scene.home;
        self.camera.yaw *= sign(self.side.0);
        self.camera.pitch *= sign(self.side.1);
    }

    /// What matters most comes first, as a small screen cuts off the end.
    pub(super) fn guide_lines(&self, guide: &Guide) -> Option<Vec<Line<'static>>> {
        let practice = self.practice();
        let (next, place) = (practice.asked()?, guide.place(practice.made())?);
        let mut asked = vec![format!("{next}  ").bold(), next.describe().into()];
        if guide.strays > 0 {
            let again = match (guide.syllabus, guide.kind) {
                (Some(Syllabus::Beginner), _) => " T goes on from here.",
                (Some(Syllabus::Cfop), _) => " C goes on from here.",
                (_, GuideKind::Algorithm) => "",
                _ => " S goes on from here.",
            };
            let wrong = practice.turns()[practice.made() - 1];
            return Some(vec![
                format!("{wrong} was not the next turn. Tab takes it back.{again}").bold().into(),
                asked.into(),
            ]);
        }
        asked.push(format!(" ({} to go)", practice.ahead().len()).dim());
        let (stage, mut lines) = (&guide.stages[place.stage], vec![Line::from(asked)]);
        match place.note {
            Some(note) if guide.kind == GuideKind::Lesson => {
                lines.push(format!("{}: {}", stage.name, note.title).bold().into());
                lines.push(note.words.clone().into());
            }
            Some(note) if !note.words.is_empty() => lines.push(note.words.clone().into()),
            _ if practice.ahead().len() > 1 && stage.aim.is_empty() => {
                lines.push(format!("Then {}", Algorithm(practice.ahead()[1..].to_vec())).dim().into());
            }
            _ => {}
        }
        if place.opens_stage {
            let skipped = guide.skipped_before(place.stage).iter().map(|it| format!("{}: already done. ", it.name));
            lines.push((skipped.collect::<String>() + &stage.aim).dim().into());
        }
        Some(lines)
    }

    pub(super) fn is_following_solution(&self) -> bool {
        let is_kept = |guide: &Guide| guide.kind == GuideKind::Solution && guide.strays == 0;
        self.practice().asked().is_some() && self.practice().guide.as_ref().is_some_and(is_kept)
    }

    pub(super) fn teach(&mut self, syllabus: Syllabus) {
        self.ask_if_timed(move |screen| screen.start(Errand::Guide { method: Method::Teach { syllabus } }));
    }

    /// Each stage that this size has, with its key.
    fn stages(&self) -> impl Iterator<Item = (char, Topic)> + use<> {
        let size = self.practice().size();
        ('a'..).zip(Syllabus::ALL.into_iter().flat_map(move |syllabus| syllabus.topics(size)).copied())
    }

    pub(super) fn offer_stages(&mut self) {
        self.shows_stages = self.stages().next().is_some();
        self.note = (!self.shows_stages).then(|| format!("Lessons are for {}.", Syllabus::Beginner.sizes()));
    }

    pub(super) fn stage_list(&self) -> Vec<Line<'static>> {
        let row = |(key, topic): (char, Topic)| {
            vec![format!("  {key}  ").bold(), format!("{:<16}", topic.name()).into(), topic.syllabus().name().dim()]
                .into()
        };
        let top = ["Practise one stage, on a cube that needs only that".bold().into(), Line::default()];
        top.into_iter()
            .chain(self.stages().map(row))
            .chain([Line::default(), "Any other key goes back.".into()])
            .collect()
    }

    pub(super) fn choose_stage(&mut self, pressed: Option<char>) {
        if let Some((_, topic)) = self.stages().find(|&(key, _)| Some(key) == pressed) {
            self.ask_if_timed(move |screen| screen.begin(Errand::Exercise { topic }));
        }
    }
}
