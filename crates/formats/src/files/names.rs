//! Tells by their names which files and folders hold no mazes.
//!
//! Mazes come with any extension or none, so the lists say what to leave out, and all else is read.

use std::path::Path;

use walkdir::DirEntry;

const OTHER_STEMS: [&str; 8] = [
    "readme",
    "license",
    "licence",
    "copying",
    "changelog",
    "makefile",
    "cmakelists",
    "thumbs",
];
const OTHER_EXTENSIONS: [&str; 38] = [
    "md", "rst", "pdf", "doc", "docx", "tex", "html", "css", "toml", "yml", "yaml", "xml", "ini",
    "lock", "log", "c", "cc", "cpp", "h", "hpp", "cs", "java", "class", "jar", "kt", "py", "pyc",
    "ipynb", "rs", "go", "js", "ts", "rb", "hs", "sh", "bat", "o", "exe",
];

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether `path` is a dot file, or an editor's backup such as `maze.txt~`.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.ends_with(b"~")
}

/// Whether `entry` is a run folder. A sweep of `.` must not read the results of the last sweep.
pub fn is_run_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_dir()
        && entry.path().join("journal").exists()
        && entry.path().join("run.json").exists()
}

pub fn is_document_or_code(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    OTHER_STEMS
        .iter()
        .any(|other| stem.eq_ignore_ascii_case(other))
        || OTHER_EXTENSIONS
            .iter()
            .any(|other| has_extension(path, other))
}

/// Whether `path` is an expected output: online judges keep the answer to `a.in` in `a.out` or `a.ans`.
pub fn is_answer_file(path: &Path) -> bool {
    (has_extension(path, "out") || has_extension(path, "ans")) && path.with_extension("in").exists()
}
