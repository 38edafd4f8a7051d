//! A `take` argument: one way for all of the seats, or a way for each.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::state::PyState;
use crate::bindings::convert::{Int, wrong_type};
use crate::bindings::errors::rule_error;
use crate::lcr::wild::{Chooser, Way, Ways, bad_take};
use crate::lcr::{Failure, Rules, State};
use crate::text::first_chars;
use crate::watch::Stopped;

#[derive(Clone)]
enum Given {
    Named(&'static str, Way),
    Function(String, Arc<Function>),
}

impl Given {
    fn name(&self) -> &str {
        match self {
            Given::Named(name, _) => name,
            Given::Function(name, _) => name,
        }
    }
}

#[derive(Clone)]
pub struct Take {
    given: Vec<Given>,
    is_for_all: bool,
}

impl Default for Take {
    fn default() -> Self {
        Take { given: vec![Given::Named("richest", Way::Richest)], is_for_all: true }
    }
}

impl Take {
    /// The ways for an exact solver, which alone can find a `"best"`.
    pub fn to_solve(&self, state: &State, rules: &Rules) -> PyResult<Ways> {
        self.check_matters(rules)?;
        self.ways(state)
    }

    /// Without a W nobody takes, so any way but the default shows that the rules were forgotten.
    pub fn check_matters(&self, rules: &Rules) -> PyResult<()> {
        match self.given.iter().find(|given| !matches!(given, Given::Named(_, Way::Richest))) {
            Some(given) if !rules.is_wild() => Err(rule_error(format!(
                "take='{}' needs a die with a W, such as rules=lcr.Rules(die='LCRW..')",
                first_chars(given.name())
            ))),
            _ => Ok(()),
        }
    }

    pub fn to_play(&self, state: &State) -> PyResult<Ways> {
        Ok(self.ways(state)?.playable()?)
    }

    /// What a result shows for each seat: nothing, unless the die has a W.
    pub fn names(&self, state: &State, rules: &Rules) -> Vec<String> {
        let ways = self.by_seat(state).filter(|_| rules.is_wild());
        ways.map(|given| given.name().to_owned()).collect()
    }

    /// An argument that gives this again.
    pub fn to_python<'py>(&self, state: &State, py: Python<'py>) -> Vec<Bound<'py, PyAny>> {
        let objects = self.by_seat(state).map(|given| match given {
            Given::Named(name, _) => PyString::new(py, name).into_any(),
            Given::Function(_, function) => function.0.bind(py).clone(),
        });
        objects.collect()
    }

    fn by_seat(&self, state: &State) -> impl Iterator<Item = &Given> {
        let count = if self.is_for_all { state.chips().len() } else { self.given.len() };
        self.given.iter().cycle().take(count)
    }

    fn ways(&self, state: &State) -> PyResult<Ways> {
        let ways = self.by_seat(state).map(|given| match given {
            Given::Named(_, way) => way.clone(),
            Given::Function(_, function) => Way::Asked(function.clone()),
        });
        Ok(Ways::new(ways.collect(), state.chips().len())?)
    }
}

impl FromPyObject<'_, '_> for Take {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
            return Ok(Take { given: vec![one_way(&value)?], is_for_all: true });
        }
        let given = value.try_iter()?.map(|way| one_way(&way?)).collect::<PyResult<_>>()?;
        Ok(Take { given, is_for_all: false })
    }
}

fn one_way(value: &Bound<'_, PyAny>) -> PyResult<Given> {
    if value.is_callable() {
        let name = value.getattr("__name__").and_then(|name| name.extract());
        let name = name.or_else(|_| value.get_type().name()?.extract())?;
        return Ok(Given::Function(name, Arc::new(Function(value.clone().unbind()))));
    }
    let name = value.cast::<PyString>();
    let name =
        name.map_err(|_| wrong_type("a way to take, such as 'richest' or a function", value))?;
    Ok(match &*name.to_string_lossy() {
        "richest" => Given::Named("richest", Way::Richest),
        "poorest" => Given::Named("poorest", Way::Poorest),
        "random" => Given::Named("random", Way::Random),
        "best" => Given::Named("best", Way::Best),
        unknown => {
            return Err(rule_error(format!(
                "there is no way to take named '{}'; use richest, poorest, random or best",
                first_chars(unknown)
            )));
        }
    })
}

struct Function(Py<PyAny>);

impl Chooser for Function {
    fn choose(&self, state: &State, to_take: u32) -> Result<i64, Failure> {
        let ask = |py: Python<'_>| {
            let answer = self.0.bind(py).call1((PyState(state.clone()), to_take))?;
            let no_seat = |_| {
                let answer = first_chars(&format!("{answer:?}"));
                PyErr::from(bad_take(state, answer, "a seat is an integer, from 0"))
            };
            answer.extract().map(|Int(seat)| seat).map_err(no_seat)
        };
        Python::try_attach(ask).ok_or(Stopped)?.map_err(|error| Failure::Raised(error.into()))
    }

    fn while_ready(&self, work: &mut (dyn FnMut() + Send)) {
        // This keeps one thread state alive. Python would otherwise make one for every call.
        Python::try_attach(|py| py.detach(work));
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        match failure {
            Failure::Refused(refusal) => refusal.into(),
            Failure::Stopped(stopped) => stopped.into(),
            Failure::Raised(error) => error.downcast().map_or_else(rule_error, |raised| *raised),
        }
    }
}
