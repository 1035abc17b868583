//! The digests under `library(md5)` and `library(sha)`.

use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};

use super::io::text_bytes;
use crate::machine::{Builtin, Machine, Outcome, det};
use crate::term::{Cell, Fault};

pub(super) const DIGESTS: &[Builtin] =
    &[det!("$digest" / 4, digest, ""), det!("$hex_atom" / 2, hex_atom, "")];

const BYTES_BETWEEN_LOOKS: usize = 1 << 16;

fn sum<D: Digest>(machine: &Machine, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut hasher = D::new();
    for block in bytes.chunks(BYTES_BETWEEN_LOOKS) {
        machine.spend(block.len())?;
        hasher.update(block);
    }
    Ok(hasher.finalize().to_vec())
}

fn digest(machine: &mut Machine, [algorithm, text, encoding, list]: [Cell; 4]) -> Outcome {
    let sum = match machine.atoms.name(machine.expect_atom(algorithm)?) {
        "md5" => sum::<Md5>,
        "sha1" => sum::<Sha1>,
        "sha224" => sum::<Sha224>,
        "sha256" => sum::<Sha256>,
        "sha384" => sum::<Sha384>,
        "sha512" => sum::<Sha512>,
        _ => return Err(Fault::domain("algorithm", algorithm)),
    };
    let bytes = text_bytes(machine, text, encoding)?;
    let bytes = sum(machine, &bytes)?;
    let found = machine.list_with(bytes.len(), Cell::NIL, |index, _| Cell::small(bytes[index].into()));
    machine.unify(list, found)
}

fn hex_atom(machine: &mut Machine, [bytes, atom]: [Cell; 2]) -> Outcome {
    let mut digits = String::new();
    for item in machine.expect_list(bytes)? {
        let byte = item.as_int().and_then(|byte| u8::try_from(byte).ok());
        let byte = byte.ok_or_else(|| Fault::expected("byte", item))?;
        digits.extend(
            [byte >> 4, byte & 15].into_iter().filter_map(|digit| char::from_digit(digit.into(), 16)),
        );
    }
    let found = machine.atom(&digits);
    machine.unify(atom, found)
}
