function render({ model, el }) {
  const last = model.get("_last_turn");
  const goTo = (turn) => {
    model.set("turn", Math.max(0, Math.min(last, turn)));
    model.save_changes();
  };
  const moves = {
    Home: () => goTo(0),
    ArrowLeft: () => goTo(model.get("turn") - 1),
    ArrowRight: () => goTo(model.get("turn") + 1),
    End: () => goTo(last),
  };
  const back = [
    button("|◀\ufe0e", moves.Home, "Start"),
    button("◀\ufe0e", moves.ArrowLeft, "Previous turn"),
  ];
  const forward = [
    button("▶\ufe0e", moves.ArrowRight, "Next turn"),
    button("▶\ufe0e|", moves.End, "Last turn"),
  ];
  const slider = element("input", { type: "range", min: 0, max: last, ariaLabel: "Turn" });
  slider.oninput = () => goTo(slider.valueAsNumber);
  const count = element("output", { className: "fritillus-count" });
  count.style.minWidth = `${2 * String(last).length + 8}ch`;
  const image = element("img", { draggable: false });
  const bar = element("div", { className: "fritillus-bar" }, ...back, ...forward, slider, count);
  const root = frame("fritillus-replay", "Replay of a game", moves, image, bar);
  el.append(root);

  const endings = [
    follow(model, "_picture", () => showPicture(root, image, model.get("_picture"))),
    follow(model, "turn", () => {
      const turn = model.get("turn");
      slider.value = turn;
      count.textContent = `Turn ${turn} of ${last}`;
      back.forEach((each) => enable(each, turn > 0));
      forward.forEach((each) => enable(each, turn < last));
    }),
  ];
  return () => endings.forEach((end) => end());
}

export default { render };
