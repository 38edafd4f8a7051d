mod case;
mod contest;
mod dice;
mod position;
mod rejection;
mod selection;
mod selector;
mod step;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<case::PyCase>()?;
    module.add_class::<position::PyPosition>()?;
    module.add_class::<rejection::PyRejection>()?;
    module.add_class::<selection::PySelection>()?;
    module.add_class::<selector::PySelector>()?;
    module.add_class::<step::PyStep>()?;
    module.add_function(wrap_pyfunction!(contest::parse, module)?)?;
    module.add_function(wrap_pyfunction!(contest::solve, module)?)
}
