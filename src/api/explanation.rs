//! What `why/2` and `whynot/2` give, as Rust values.

use std::fmt;

use super::{Error, FromTerm, Result, Term};

/// A goal is written with no more subterms.
const SHOWN_SUBTERMS: usize = 200;
const MOST_STEPS: usize = 1 << 22;
const INDENTED_DEPTH: usize = 40;

/// One goal of a [`Proof`] or of a [`Failure`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How many of the other steps it is inside.
    pub depth: usize,
    /// In a proof, as it was proved. In a failure, as it was called; or its text, if it is large or has constraints.
    pub goal: Term,
    /// The file of the clause that it uses; or, for a goal that fails with none, of the goal.
    pub file: Option<String>,
    /// The line in that file.
    pub line: Option<usize>,
    /// In a failure: what became of its clauses, and any hint.
    pub notes: Vec<String>,
}

/// Why an answer holds: the second argument of `why/2`. With the `serde` feature it can be written, its goals as text.
///
/// ```
/// let mut engine = ferz::Engine::new();
/// engine.consult("pets.pl", "pet(X) :- cat(X).\ncat(tom).")?;
/// let proof: ferz::Proof = engine.query("why(pet(Who), Proof)")?.next().unwrap()?.get("Proof")?;
/// assert_eq!(proof.to_string(), "pet(tom)   % pets.pl:1\n  cat(tom)   % pets.pl:2\n");
/// assert_eq!((proof.steps[1].depth, proof.steps[1].line), (1, Some(2)));
/// # Ok::<(), ferz::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// Each goal comes before those that prove it.
    pub steps: Vec<Step>,
}

/// Why a goal has no answer: the second argument of `whynot/2`. It prints as `whynot/1` does, and serde can write it.
///
/// ```
/// let mut engine = ferz::Engine::new();
/// engine.consult("bar.pl", "age(tim, 9).\nmay_drink(Who) :- age(Who, Age), Age >= 18.")?;
/// let failure: ferz::Failure = engine.query("whynot(may_drink(tim), Why)")?.next().unwrap()?.get("Why")?;
/// assert_eq!(failure.steps.last().unwrap().goal.to_string(), "9>=18");
/// # Ok::<(), ferz::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The goals down to the one that is to blame, outermost first. There are none if the goal loops.
    pub steps: Vec<Step>,
    /// The whole explanation, in the prompt's words.
    pub text: String,
}

impl Step {
    fn new(depth: usize, goal: Term, source: &Term, notes: Vec<String>) -> Result<Step> {
        let place = source
            .as_compound(":")
            .map(|[file, line]| Ok((String::from_term(&file)?, usize::from_term(&line)?)));
        let (file, line) = place.transpose()?.unzip();
        Ok(Step { depth, goal, file, line, notes })
    }
}

impl FromTerm for Proof {
    fn from_term(term: &Term) -> Result<Proof> {
        let (mut steps, mut waiting) = (Vec::new(), vec![(0, term.clone())]);
        while let Some((depth, proof)) = waiting.pop() {
            let parts = proof.as_compound("proof").filter(|_| steps.len() + waiting.len() < MOST_STEPS);
            let [goal, source, inside] = parts.ok_or_else(|| Error::mismatch("proof", &proof))?;
            steps.push(Step::new(depth, goal, &source, Vec::new())?);
            waiting
                .extend(Vec::<Term>::from_term(&inside)?.into_iter().rev().map(|proof| (depth + 1, proof)));
        }
        Ok(Proof { steps })
    }
}

impl FromTerm for Failure {
    fn from_term(term: &Term) -> Result<Failure> {
        let [steps, text] = term.as_compound("failure").ok_or_else(|| Error::mismatch("failure", term))?;
        let step = |(depth, step): (usize, &Term)| {
            let [goal, source, notes] =
                step.as_compound("step").ok_or_else(|| Error::mismatch("step", step))?;
            Step::new(depth, goal, &source, Vec::from_term(&notes)?)
        };
        let steps = Vec::<Term>::from_term(&steps)?.iter().enumerate().map(step).collect::<Result<_>>()?;
        Ok(Failure { steps, text: String::from_term(&text)? })
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.steps.iter().try_for_each(|Step { depth, goal, file, line, .. }| {
            write!(out, "{}{}", "  ".repeat(INDENTED_DEPTH.min(*depth)), goal.written(SHOWN_SUBTERMS, 1200))?;
            file.iter().zip(line).try_for_each(|(file, line)| write!(out, "   % {file}:{line}"))?;
            writeln!(out)
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

#[cfg(feature = "serde")]
mod writing {
    use serde::ser::{Serialize, SerializeStruct, Serializer};

    use super::{Failure, Proof, SHOWN_SUBTERMS, Step};

    impl Serialize for Step {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fields = serializer.serialize_struct("Step", 5)?;
            fields.serialize_field("depth", &self.depth)?;
            fields.serialize_field("goal", &self.goal.written(SHOWN_SUBTERMS, 1200))?;
            fields.serialize_field("file", &self.file)?;
            fields.serialize_field("line", &self.line)?;
            fields.serialize_field("notes", &self.notes)?;
            fields.end()
        }
    }

    impl Serialize for Proof {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fields = serializer.serialize_struct("Proof", 1)?;
            fields.serialize_field("steps", &self.steps)?;
            fields.end()
        }
    }

    impl Serialize for Failure {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fields = serializer.serialize_struct("Failure", 2)?;
            fields.serialize_field("steps", &self.steps)?;
            fields.serialize_field("text", &self.text)?;
            fields.end()
        }
    }
}
