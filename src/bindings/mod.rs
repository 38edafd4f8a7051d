//! The only code that knows Python. It converts values and holds no rules.

#[macro_use]
mod display;

#[cfg(target_os = "linux")]
mod confinement;
mod convert;
mod errors;
mod guarded;
mod lcr;
mod long_call;
mod pickle;
mod scripta;
mod source;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("InputError", py.get_type::<errors::InputError>())?;
    module.add("RuleError", py.get_type::<errors::RuleError>())?;
    module.setattr("_MAX_INPUT_BYTES", crate::text::MAX_INPUT_BYTES)?;
    module.setattr("_file_text", wrap_pyfunction!(source::_file_text, module)?)?;
    module.setattr("_withhold_players", wrap_pyfunction!(_withhold_players, module)?)?;
    #[cfg(target_os = "linux")]
    confinement::register(module)?;
    add_game(module, "lcr", lcr::register)?;
    add_game(module, "scripta", scripta::register)
}

/// Switches off Scripta's built-in players, for the rest of this process's life.
#[pyfunction]
fn _withhold_players() {
    crate::scripta::withheld::withhold_players();
}

/// The games share class names, so each gets an importable module of its own.
fn add_game(
    parent: &Bound<'_, PyModule>,
    name: &str,
    register: fn(&Bound<'_, PyModule>) -> PyResult<()>,
) -> PyResult<()> {
    let py = parent.py();
    let full_name = format!("fritillus._native.{name}");
    let module = PyModule::new(py, &full_name)?;
    register(&module)?;
    py.import("sys")?.getattr("modules")?.set_item(full_name, &module)?;
    parent.setattr(name, module)
}
