//! Landlock's rules: which files a submission may read, and which it may write.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

/// Each path stands for all that is beneath it. A path that doesn't exist is passed over.
pub struct Grants {
    pub readable: Vec<PathBuf>,
    /// Parts of `readable` to leave out.
    pub hidden: Vec<PathBuf>,
    /// Folders whose names can be read, even those of their hidden parts.
    pub listable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}

/// A ruleset with all that this version of Landlock can refuse, or an error if the kernel's is older.
pub fn ruleset(abi: i32, grants: &Grants) -> Result<Option<OwnedFd>, RulesetError> {
    let abi = ABI::from(abi);
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    if !AccessNet::from_all(abi).is_empty() {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?;
    }
    if !Scope::from_all(abi).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let readable = grants.readable.iter().flat_map(|path| without(path, &grants.hidden));
    let created = ruleset
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(&grants.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(&grants.writable, AccessFs::from_all(abi)))?;
    Ok(created.into())
}

/// Landlock's rules only add access, so a part is hidden by granting each of its siblings.
fn without(path: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    if hidden.iter().any(|part| part == path) {
        return Vec::new();
    }
    if !hidden.iter().any(|part| part.starts_with(path)) {
        return vec![path.to_owned()];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    // A rule for a link would grant whatever it points to.
    let plain = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
    plain.flat_map(|entry| without(&entry.path(), hidden)).collect()
}
