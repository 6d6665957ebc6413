//! Hashes, by which a file is known to be unchanged.

use sha2::{Digest, Sha256};

/// In hexadecimal.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
