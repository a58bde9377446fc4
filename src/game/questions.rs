//! The two questions that are asked between generations.

use super::display_generation::Viewport;
use crate::{
    engine::Generations,
    terminal::{PromptError, Prompter},
    text::number::{grouped, parse_generations},
};

/// `None` if the input has ended.
pub(super) fn ask_how_many(
    prompter: &mut Prompter,
    life: &Generations,
    viewport: &Viewport,
) -> Result<Option<u64>, PromptError> {
    let question = below_frame("How many generations?", life, viewport);
    match prompter.ask(&question, None, parse_generations) {
        Err(PromptError::EndOfInput) => Ok(None),
        count => count.map(Some),
    }
}

pub(super) fn ask_for_more(
    prompter: &mut Prompter,
    life: &Generations,
    viewport: &Viewport,
) -> Result<bool, PromptError> {
    prompter.confirm(&below_frame("Display more generations?", life, viewport))
}

/// Below a tall frame, the question itself says which generation that was.
fn below_frame(question: &str, life: &Generations, viewport: &Viewport) -> String {
    if viewport.is_tall() {
        format!("Generation {}. {question}", grouped(life.number()))
    } else {
        question.into()
    }
}
