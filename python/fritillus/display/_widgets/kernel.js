// Keeping in touch with the kernel, and saying so when that fails.

// anywidget gives a model two seconds to load its script. On a slower computer it still shows the
// widget, but drops every message from the kernel. Then this hands them to the base class instead.
async function keepListening(model) {
  const whole = await model.widget_manager?.get_model(model.get("_id"));
  try {
    await whole?._handle_comm_msg?.({ content: { data: { method: "ignore" } } });
  } catch {
    const base = Object.getPrototypeOf(Object.getPrototypeOf(whole));
    whole.comm.on_msg((message) => base._handle_comm_msg.call(whole, message));
    whole.comm.send({ method: "request_state" }, whole.callbacks());
  }
}

// The module that anywidget takes. `draw` gives the widget's root and what to call at its end.
function widget(draw) {
  return {
    render({ model, el }) {
      keepListening(model).catch(console.warn);
      const { root, end } = draw(model);
      // widgets.css hides the snapshot in Jupyter, where a copy of the notebook has the same id.
      const snapshot = `.fritillus-snapshot-${model.get("_id")}:not(.jp-OutputArea *)`;
      el.append(root, element("style", {}, `${snapshot} { display: none; }`));
      return end;
    },
  };
}

const PATIENCE_MILLISECONDS = 3000;

// A notice for when the kernel is lost, or `asked` is not soon followed by `answered`.
function watchKernel(model) {
  const notice = element("div", { className: "fritillus-notice", role: "alert", hidden: true });
  let timer;
  let isLost = false;
  const say = (words) => {
    clearTimeout(timer);
    timer = undefined;
    notice.textContent = words;
    notice.hidden = !words;
  };
  const lost = () => {
    isLost = true;
    say("The kernel has stopped or restarted. Run this cell again to go on.");
  };
  const silent = () =>
    say("Waiting for the kernel, which may be busy. If it has stopped, run this cell again.");
  model.on("comm_live_update", lost);
  return {
    notice,
    asked() {
      if (notice.hidden) timer ??= setTimeout(silent, PATIENCE_MILLISECONDS);
    },
    answered() {
      if (!isLost) say("");
    },
    end() {
      clearTimeout(timer);
      model.off("comm_live_update", lost);
    },
  };
}
