//! Loads the queens program into an engine, prints the first board, and counts the others.

use ferz::Engine;

const SIZE: usize = 8;

fn main() -> ferz::Result<()> {
    let mut engine = Engine::new();
    engine.consult("queens.pl", include_str!("queens.pl"))?;

    let mut boards = engine.query("queens(N, Qs)")?.bind("N", SIZE)?;
    if let Some(first) = boards.next() {
        for column in first?.get::<Vec<usize>>("Qs")? {
            println!("{}Q{}", ". ".repeat(column - 1), " .".repeat(SIZE - column));
        }
    }
    println!("and {} more", boards.collect::<ferz::Result<Vec<_>>>()?.len());
    Ok(())
}
