// A review's tables, in which each listed move leads to its turn. `mark` picks out a turn's row.
function reviewTables(html, visit) {
  // The tables are the package's own markup, in which all text is escaped.
  const root = element("div", { className: "jp-RenderedHTMLCommon", innerHTML: html });
  const listsTurns = (table) => table.rows[0].cells[0].textContent === "Turn";
  const moves = [...root.querySelectorAll("table")].find(listsTurns);
  const rows = new Map();
  for (const row of moves?.tBodies[0].rows ?? []) {
    const turn = Number(row.cells[0].textContent);
    row.cells[0].replaceChildren(button(String(turn), null, `Show turn ${turn}`));
    row.classList.add("fritillus-row");
    row.onclick = () => visit(turn);
    rows.set(turn, row);
  }
  const mark = (shown) => rows.forEach((row, turn) => (row.ariaCurrent = String(turn === shown)));
  return { root, mark };
}

// A picture with the controls that step through a game. `trait` holds the turn on show.
function stepper(model, trait) {
  const last = model.get("_last_turn");
  const kernel = watchKernel(model);
  const goTo = (turn) => {
    model.set(trait, Math.max(0, Math.min(last, turn)));
    model.save_changes();
  };
  const moves = {
    Home: () => goTo(0),
    ArrowLeft: () => goTo(model.get(trait) - 1),
    ArrowRight: () => goTo(model.get(trait) + 1),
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
  const review = model.get("_review");
  const tables = reviewTables(review, (turn) => {
    goTo(turn);
    bar.scrollIntoView({ block: "start", behavior: "smooth" });
  });
  // A review's picture changes its height, which would move controls that were below it.
  const parts = review ? [tables.root, bar, kernel.notice, image] : [image, bar, kernel.notice];
  const label = `${review ? "Review" : "Replay"} of a game`;
  const root = frame("fritillus-replay", label, moves, ...parts);

  const update = () => {
    const [turn, picture] = [model.get(trait), model.get("_picture")];
    // If a review shrank at the foot of a page, the page would scroll under the pointer.
    if (review && root.offsetHeight) root.style.minHeight = `${root.offsetHeight}px`;
    showPicture(root, image, picture);
    slider.value = turn;
    count.textContent = `Turn ${turn} of ${last}`;
    back.forEach((each) => enable(each, turn > 0));
    forward.forEach((each) => enable(each, turn < last));
    tables.mark(turn);
    if (picture.turn === turn) kernel.answered();
    else kernel.asked();
  };
  const endings = [kernel.end, follow(model, "_picture", update), follow(model, trait, update)];
  return { root, end: () => endings.forEach((end) => end()) };
}
