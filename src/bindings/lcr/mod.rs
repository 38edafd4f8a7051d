mod case;
mod contest;
mod game;
mod rolls;
mod rules;
mod state;
mod turn;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<case::PyCase>()?;
    module.add_class::<game::PyGame>()?;
    module.add_class::<rules::PyRules>()?;
    module.add_class::<state::PyState>()?;
    module.add_class::<turn::PyTurn>()?;
    module.add_function(wrap_pyfunction!(contest::parse, module)?)?;
    module.add_function(wrap_pyfunction!(contest::solve, module)?)
}
