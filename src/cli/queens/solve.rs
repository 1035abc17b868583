//! `ferz queens solve`: prints one board, or streams them all.

use super::arguments::{between, one_of};
use super::output::{MAX_DRAWN, row_text, tell, write_board, write_list};
use super::refuse;
use crate::queens::{Board, choice, claim, repair, rows, select};
use std::io::{self, Write};

/// Up to here backtracking finds its first board at once, and it is the one that `queens.pl` finds.
const QUICK_BACKTRACKING: usize = 20;
/// Past here backtracking takes minutes, and soon years, for its first board.
const SLOW_BACKTRACKING: usize = 33;

choice! {
    Method {
        /// The port of queens.pl, where queens claim diagonals
        Claim = "claim",
        /// The port of queens_select.pl, which chooses rows and tests them
        Select = "select",
        /// Backtracking on bit masks, in the order of claim
        Rows = "rows",
        /// Min-conflicts local search: one board, of any size
        Repair = "repair",
    }
}

choice! {
    Format {
        /// A picture of each board
        Board = "board",
        /// A line for each board, with the row of each column's queen
        List = "list",
        /// An array of boards, each an array of rows such as ".Q.."
        Json = "json",
    }
}

/// Print a solution, or all of them
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Solve {
    /// The number of queens: up to 100 million by repair, and 128 by the other methods
    #[arg(value_name = "N", value_parser = between(0usize, 100_000_000))]
    size: usize,
    /// Print every solution, as it is found
    #[arg(long)]
    all: bool,
    /// How to search [default: rows up to 20 queens and with --all, else repair]
    #[arg(long, value_parser = one_of::<Method>())]
    method: Option<Method>,
    /// How to print [default: board up to 40 queens, else list]
    #[arg(long, value_parser = one_of::<Format>())]
    format: Option<Format>,
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> io::Result<bool> {
        let format = self.format.unwrap_or(if self.size <= MAX_DRAWN { Format::Board } else { Format::List });
        let mut found = false;
        for board in self.boards()?.take(if self.all { usize::MAX } else { 1 }) {
            match format {
                Format::Board => {
                    write!(out, "{}", if found { "\n" } else { "" })?;
                    write_board(out, &board)?;
                }
                Format::List => write_list(out, &board)?,
                Format::Json => {
                    write!(out, "{}", if found { ",\n  " } else { "[\n  " })?;
                    write_json(out, &board)?;
                }
            }
            found = true;
            // Here the next board may be long in coming.
            if self.size > QUICK_BACKTRACKING {
                out.flush()?;
            }
        }
        if format == Format::Json {
            writeln!(out, "{}", if found { "\n]" } else { "[]" })?;
        }
        if !found {
            tell(format_args!("found no solution for {} queens", self.size));
        }
        Ok(found)
    }

    fn boards(&self) -> io::Result<Box<dyn Iterator<Item = Board>>> {
        let size = self.size;
        let suited = if self.all || size <= QUICK_BACKTRACKING { Method::Rows } else { Method::Repair };
        let method = self.method.unwrap_or(suited);
        let hint = "--method repair, without --all, finds one at once";
        let boards: Box<dyn Iterator<Item = Board>> = match (method, rows::queens(size)) {
            (Method::Repair, _) if self.all => {
                return refuse("repair finds one solution only; --all needs claim, select or rows");
            }
            (Method::Repair, _) => return Ok(Box::new(repair::queens(size).into_iter())),
            (_, None) => {
                return refuse(format!("backtracking takes at most {} queens; {hint}", rows::MAX_SIZE));
            }
            (Method::Claim, _) => Box::new(claim::queens(size)),
            (Method::Select, _) => Box::new(select::queens(size)),
            (Method::Rows, Some(search)) => Box::new(search),
        };
        if size > SLOW_BACKTRACKING {
            tell(format_args!("note: backtracking may take very long to place {size} queens; {hint}"));
        }
        Ok(boards)
    }
}

fn write_json(out: &mut impl Write, board: &[usize]) -> io::Result<()> {
    write!(out, "[")?;
    for row in 1..=board.len() {
        write!(out, "{}\"{}\"", if row == 1 { "" } else { "," }, row_text(board, row, ""))?;
    }
    write!(out, "]")
}
