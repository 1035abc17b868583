//! The story in words, with a picture of the board and the lists.

use std::io::{self, Write};
use std::ops::Range;

use super::story::{Answer, Flaw, Happening, LISTS, Refusal, Role, Step, Story, Value};

const LEGEND: &str = "\
Columns has a variable for each column, and Ups and Downs have one for each diagonal.
A queen takes a square by binding its three variables to her number, which is her row.
[ ] holds the cells that her row sees, and * marks those of the square.";

/// The board and the lists after some steps.
pub struct Scene<'a> {
    story: &'a Story,
    extents: [Range<isize>; 3],
    /// The row and the column of each queen.
    queens: Vec<(usize, usize)>,
    /// The queen that the last line was about.
    pub speaker: Option<usize>,
}

impl Scene<'_> {
    pub fn new(story: &Story) -> Scene<'_> {
        let extents = std::array::from_fn(|list| story.extent(list));
        Scene { story, extents, queens: Vec::new(), speaker: None }
    }

    fn digits(&self) -> usize {
        self.story.size.to_string().len()
    }

    /// Takes a step, and says what happened.
    pub fn advance(&mut self, step: &Step) -> String {
        let digits = self.digits();
        let verdict = match &step.happening {
            Happening::Slide | Happening::Move(_) => {
                let [ups, downs] = [1, 2].map(|list| self.strip(step, list));
                return format!("row {:digits$} sees   Ups {ups}   Downs {downs}", step.queen);
            }
            Happening::Solution(answer) => return self.aside(answer_in_words(answer)),
            Happening::Cut(queens) => {
                let queens: Vec<String> = queens.iter().map(|queen| format!("queen {queen}")).collect();
                return self.aside(format!("a cut leaves no other square to {}", queens.join(", ")));
            }
            Happening::Reject(goal) => return self.aside(format!("{goal} fails")),
            Happening::Place => {
                self.queens.push((step.queen, step.column));
                "placed".to_owned()
            }
            Happening::Undo => {
                self.queens.pop();
                "taken back".to_owned()
            }
            Happening::Clash(Refusal { goal: Some(goal), .. }) => format!("refused: {goal} fails"),
            Happening::Clash(Refusal { rival: None, .. }) => "refused by the clause".to_owned(),
            Happening::Clash(Refusal { rival: Some((first, by)), .. }) => {
                let line = |list: usize| match self.story.roles[list] {
                    Role::Lines(name) => name,
                    Role::Unused(_) => LISTS[list],
                };
                let later = (first + 1..LISTS.len()).filter_map(|list| {
                    let holder =
                        self.story.holder(step, list).filter(|&by| *by != Value::Queen(step.queen))?;
                    Some(format!(", the {} {holder}", line(list)))
                });
                format!("refused: the {} holds {by}{}", line(*first), later.collect::<String>())
            }
        };
        let mut who = format!("queen {:digits$}:", step.queen);
        if self.speaker.replace(step.queen) == Some(step.queen) {
            who = " ".repeat(who.len());
        }
        format!("{who} column {:digits$}  {verdict}", step.column)
    }

    /// A line that is about no one queen.
    fn aside(&mut self, line: String) -> String {
        self.speaker = None;
        line
    }

    /// One whole list, with brackets round what the step's row sees of it.
    fn strip(&self, step: &Step, list: usize) -> String {
        if let Role::Unused(_) = self.story.roles[list] {
            return " unused".to_owned();
        }
        let (start, size, extent) = (step.start(list), self.story.size as isize, self.extents[list].clone());
        let has_square = matches!(step.happening, Happening::Place | Happening::Undo | Happening::Clash(_));
        let edge = |cell: isize| match start.map(|start| cell - start) {
            Some(0) => '[',
            Some(offset) if offset == size => ']',
            _ => ' ',
        };
        let width = self.digits() + usize::from(!matches!(step.happening, Happening::Slide));
        let cells = extent.clone().map(|cell| {
            let value =
                self.story.bindings[step.bindings].get(list, cell).map_or("_".to_owned(), Value::to_string);
            let mark = if has_square && step.cells[list] == Some(cell) { "*" } else { "" };
            format!("{}{:width$}", edge(cell), value + mark)
        });
        cells.chain([edge(extent.end).to_string()]).collect()
    }

    /// The board, and beside it the lists, slid so that the cells of each square stand one above another.
    pub fn picture(&self, step: &Step) -> String {
        let size = self.story.size;
        let overhang = self.extents.iter().map(|extent| extent.len() - size).max().unwrap_or(0);
        let lines = (1..=size.max(3)).map(|row| {
            let square = |column| match step.happening {
                _ if row > size => "  ",
                _ if self.queens.contains(&(row, column)) => " Q",
                Happening::Clash(_) if (row, column) == (step.queen, step.column) => " x",
                _ => " .",
            };
            let mut line = "   ".to_owned() + &(1..=size).map(square).collect::<String>();
            if let Some(name) = LISTS.get(row - 1) {
                let before = step.start(row - 1).map_or(0, |start| start - self.extents[row - 1].start);
                let margin = (overhang - before as usize) * (self.digits() + 2);
                line += &format!("    {name:8}{:margin$}{}", "", self.strip(step, row - 1));
            }
            line.trim_end().to_owned() + "\n"
        });
        lines.collect()
    }
}

fn answer_in_words(answer: &Answer) -> String {
    let rows: Vec<String> =
        answer.rows.iter().map(|row| row.map_or("_".to_owned(), |row| row.to_string())).collect();
    let list = format!("Columns = [{}]", rows.join(", "));
    match answer.flaw {
        None => format!("solution: {list}, the row of the queen in each column"),
        Some(Flaw::Attack([(one, _), (other, _)])) => {
            format!("not a solution: {list}, where queens {one} and {other} attack each other")
        }
        Some(Flaw::Incomplete) => {
            format!("not a solution: {list} does not give each column a row of the board")
        }
    }
}

pub fn legend(story: &Story) -> String {
    let unused = story.roles.iter().zip(LISTS).filter_map(|(role, list)| match role {
        Role::Unused(reason) => Some(format!("\nBut this program does not use {list}: {reason}.")),
        Role::Lines(_) => None,
    });
    LEGEND.to_owned() + &unused.collect::<String>()
}

/// The steps that the text tells. It is short of room, so it leaves out the moves, and the slides of a board in play.
pub fn told(story: &Story) -> impl Iterator<Item = &Step> {
    let mut standing = 0;
    story.steps.iter().filter(move |step| {
        match step.happening {
            Happening::Place => standing += 1,
            Happening::Undo => standing -= 1,
            Happening::Slide => return standing == 0,
            Happening::Move(_) => return false,
            _ => {}
        }
        true
    })
}

pub fn summary(story: &Story) -> String {
    let count = |name| story.steps.iter().filter(|step| step.happening.name() == name).count();
    let solutions = story.answers().filter(|answer| answer.flaw.is_none()).count();
    let ending = match story.answers().count() {
        0 => "There is no solution.".to_owned(),
        _ if !story.is_whole => "--all goes on from here.".to_owned(),
        answers if answers > solutions => format!("Answers: {answers}. Solutions among them: {solutions}."),
        1 => "There is 1 solution.".to_owned(),
        count => format!("There are {count} solutions."),
    };
    format!("{} placed, {} refused, {} taken back. {ending}", count("place"), count("clash"), count("undo"))
}

pub fn write(out: &mut impl Write, story: &Story) -> io::Result<()> {
    writeln!(out, "{}\n", legend(story))?;
    let (mut scene, mut was_sliding) = (Scene::new(story), false);
    for step in told(story) {
        let is_sliding = matches!(step.happening, Happening::Slide);
        let gap = if std::mem::replace(&mut was_sliding, is_sliding) && !is_sliding { "\n" } else { "" };
        writeln!(out, "{gap}{}", scene.advance(step).trim_end())?;
        match step.happening {
            Happening::Place => writeln!(out, "\n{}", scene.picture(step))?,
            Happening::Solution(_) => writeln!(out)?,
            _ => {}
        }
    }
    writeln!(out, "{}", summary(story))
}
