export default widget((model) => stepper(model, "turn"));
