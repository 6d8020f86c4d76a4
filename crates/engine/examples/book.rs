//! Turns a tree file on standard input into an opening book on standard output.

use std::{error::Error, io};

use mastermind_core::{Tree, tree::outline};

fn main() -> Result<(), Box<dyn Error>> {
    let tree = Tree::read(io::stdin().lock())?;
    let (position, root) = (tree.position(), tree.root().ok_or("the tree is empty")?);
    for guess in outline(position.scoring(), &Vec::from_iter(position.candidates()), root) {
        println!("{}", position.notation().format(guess));
    }
    Ok(())
}
