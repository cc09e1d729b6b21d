//! A solution as it is printed.

use std::fmt;

use serde::Serialize;

use crate::cube::{Algorithm, Solution, Stage, Step};

#[derive(Serialize)]
pub struct SolvedCube {
    solution: String,
    pub length: usize,
    pub optimal: bool,
    /// It is proved that no solution is shorter than this.
    pub at_least: usize,
    pub bound_met: bool,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<StageAnswer>,
    /// How many of a lesson's turns are of the whole cube.
    #[serde(skip_serializing_if = "Option::is_none")]
    rotations: Option<usize>,
    /// The solution over many lines. All else in it is a comment, so that it is still an algorithm.
    #[serde(skip)]
    pub lines: Vec<String>,
    /// A comment to end it with.
    #[serde(skip)]
    pub remark: Option<String>,
}

#[derive(Serialize)]
struct StageAnswer {
    name: &'static str,
    aim: &'static str,
    moves: String,
    steps: Vec<StepAnswer>,
}

#[derive(Serialize)]
struct StepAnswer {
    title: String,
    words: String,
    moves: String,
}

impl StepAnswer {
    fn of(step: &Step) -> StepAnswer {
        let words = Vec::from_iter(step.parts.iter().map(|part| &*part.words)).join(" ");
        StepAnswer { title: step.title.clone(), words, moves: step.turns().to_string() }
    }
}

impl SolvedCube {
    pub fn of(solution: &Solution, words: bool) -> SolvedCube {
        SolvedCube {
            solution: solution.turns.to_string(),
            length: solution.turns.0.len(),
            optimal: solution.is_optimal(),
            at_least: solution.at_least,
            bound_met: true,
            seconds: 0.0,
            stages: Vec::new(),
            rotations: None,
            lines: if words { in_words(&solution.turns) } else { Vec::new() },
            remark: None,
        }
    }

    pub fn of_lesson(stages: &[Stage], words: bool) -> SolvedCube {
        let turns = Algorithm(stages.iter().flat_map(|stage| stage.turns().0).collect());
        let rotations = Some(turns.0.iter().filter(|turn| turn.is_rotation()).count());
        let solution = Solution { at_least: usize::from(!turns.0.is_empty()), turns };
        let mut answer = SolvedCube { rotations, ..SolvedCube::of(&solution, false) };
        for (stage, number) in stages.iter().zip(1..) {
            let (name, aim, moves) = (stage.topic.name(), stage.topic.aim(), stage.turns().to_string());
            answer.stages.push(StageAnswer {
                name,
                aim,
                moves,
                steps: stage.steps.iter().map(StepAnswer::of).collect(),
            });
            if stage.steps.is_empty() {
                answer.lines.push(format!("// {number}. {name}: already done"));
                continue;
            }
            answer.lines.extend([format!("// {number}. {name}"), format!("// {aim}")]);
            answer.lines.extend(stage.steps.iter().flat_map(|step| step_lines(step, words)));
        }
        answer.lines.push("// Solved.".into());
        answer
    }
}

impl fmt::Display for SolvedCube {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (turns, gap) = if self.lines.is_empty() { (&self.solution, ' ') } else { (&self.lines.join("\n"), '\n') };
        f.write_str(turns)?;
        self.remark.iter().try_for_each(|remark| write!(f, "{gap}// {remark}"))
    }
}

fn in_words(turns: &Algorithm) -> Vec<String> {
    turns.0.iter().map(|turn| format!("{:<3} // {}", turn.to_string(), turn.describe())).collect()
}

fn step_lines(step: &Step, words: bool) -> Vec<String> {
    if !words {
        return vec![format!("{:<23} // {}", step.turns().to_string(), step.title)];
    }
    let parts = step.parts.iter().flat_map(|part| [vec![format!("// {}", part.words)], in_words(&part.turns)].concat());
    [format!("// {}:", step.title)].into_iter().chain(parts).chain([String::new()]).collect()
}
