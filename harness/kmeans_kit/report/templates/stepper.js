// Steps through runs. Position 0 is the start; then each iteration has an assign and a move half.
// Only what was recorded is drawn: a run that has ended keeps its last state.
const MOST_LISTED = 10;

// The last position of a run. It is odd if the run ends with an assignment.
function endOf(steps) {
  return 2 * steps.length - (steps.at(-1)?.centres === null ? 1 : 0);
}

function stateAt(data, steps, position) {
  const half = Math.min(position, endOf(steps)), moved = half % 2 === 0;
  const begun = steps.slice(0, Math.ceil(half / 2)), step = begun.at(-1);
  // `before` stands in for the move of an iteration that is left out.
  const recorded = begun.flatMap(each => [each.before, each !== step || moved ? each.centres : null]);
  const past = position > half, withoutMove = step?.centres === null && (moved || past);
  const history = [data.start, ...recorded.filter(Boolean)], centres = history.at(-1);
  return {
    centres,
    stale: withoutMove || (!moved && !step.before && begun.at(-2)?.centres === null),
    labels: step?.labels ?? null,
    inertia: step?.J[moved ? 1 : 0] ?? "",
    trails: centres.map((_, k) => history.filter(old => old.length === centres.length && old[k]).map(old => old[k])),
    past,
    unrecorded: !step ? "" : withoutMove ? WORDS.noMove : !step.labels ? WORDS.noLabels : "",
  };
}

const indicesWhere = (list, test) => list.flatMap((each, i) => (test(each, i) ? [i] : []));

const ALIKE = { wrong: [], misplaced: [] };

function differences(expected, actual, noise) {
  if (expected.past) return ALIKE; // the reference has no such step
  const apart = (a, b) => a && b && a.some((v, i) => Math.abs(v - b[i]) > noise[i]);
  const comparable = expected.centres.length === actual.centres.length && !actual.stale;
  return {
    wrong: expected.labels && actual.labels ? indicesWhere(actual.labels, (label, i) => label !== expected.labels[i]) : [],
    misplaced: comparable ? indicesWhere(actual.centres, (centre, k) => apart(centre, expected.centres[k])) : [],
  };
}

// Fills each # of the wording with the next value.
function word(key, ...values) {
  return WORDS[key].replace(/#/g, () => values.shift());
}

function remarkOn(data, steps, state, { wrong, misplaced }, outside) {
  const listed = (key, list) => list.length && word(key, list.slice(0, MOST_LISTED).join(", "));
  const unassigned = indicesWhere(state.labels ?? [], label => label < 0).length;
  const k = data.start.length;
  return [
    state.past && (steps.length ? word("ended", steps.at(-1).n) : WORDS.noSteps),
    state.unrecorded,
    wrong.length && word("wrong", wrong.length, data.points.length),
    unassigned && word("unassigned", unassigned),
    k && state.centres.length !== k && word("count", state.centres.length, k),
    listed("misplaced", misplaced),
    listed("lost", indicesWhere(state.centres, centre => !centre)),
    listed("outside", outside),
  ].filter(Boolean).join(" ");
}

function drawBars(svg, steps, position) {
  const values = steps.flatMap(step => step.J).map(parseFloat);
  const top = Math.max(...values.filter(Number.isFinite)) || 1, width = 100 / Math.max(values.length, 6);
  svg.replaceChildren();
  values.forEach((value, i) => {
    const height = 1 + 19 * value / top, fill = i < position ? INK : "var(--line)";
    if (Number.isFinite(height)) add(svg, "rect", { x: i * width, y: 20 - height, width: width * 0.8, height, fill });
  });
}

function startStepper(root) {
  const data = JSON.parse(root.querySelector("script").textContent);
  const all = selector => [...root.querySelectorAll(selector)], one = selector => root.querySelector(selector);
  const last = Math.max(...data.runs.map(endOf)), slider = one("input"), view = [...data.view];
  const centresOf = runs => runs.flat().flatMap(step => step.centres ?? []).filter(Boolean);
  const needed = [...data.points, ...data.start, ...centresOf(data.runs.slice(0, 1))].filter(Boolean);
  const others = centresOf(data.runs.slice(1));
  const extents = data.axes.map((_, i) => extent(needed.map(p => p[i]), others.map(p => p[i])));
  const noise = data.axes.map((_, i) => {
    const [low, high] = extent(data.points.map(p => p[i]), []);
    return 1e-4 * (high - low) + 1e-6 * Math.max(-low, high);
  });
  const statesAt = at => data.runs.map(steps => stateAt(data, steps, at));
  const project = p => p && [p[view[0]], p[view[1]] ?? 0];
  const targets = {
    start: at => 0, back: at => at - 1, end: at => last,
    assign: at => at + 1 - at % 2, move: at => at + at % 2,
  };
  const bounded = at => Math.min(Math.max(at, 0), last);
  let position = 0;

  function show(at) {
    slider.value = position = bounded(at);
    const status = position ? word(position % 2 ? "assign" : "move", data.iterations[Math.ceil(position / 2) - 1]) : WORDS.start;
    one(".status").textContent = status;
    slider.setAttribute("aria-valuetext", status);
    for (const button of all("button")) button.setAttribute("aria-disabled", bounded(targets[button.dataset.go](position)) === position);
    const states = statesAt(position);
    all(".panel").forEach((panel, run) => {
      const state = states[run], svg = panel.querySelector(".plot");
      const marks = run ? differences(states[0], state, noise) : ALIKE;
      const frame = layout(Math.max(panel.clientWidth, 300), view.map(i => extents[i]), data.axes.length <= 2);
      const outside = drawPlot(svg, frame, {
        ...marks, labels: state.labels, cells: data.cells, axes: view.map(i => data.axes[i]), names: data.names,
        points: data.points.map(project), centres: state.centres.map(project), trails: state.trails.map(trail => trail.map(project)),
      });
      panel.querySelector(".remark").textContent = remarkOn(data, data.runs[run], state, marks, outside);
      panel.querySelector(".inertia").textContent = state.inertia && `J = ${state.inertia}`;
      drawBars(panel.querySelector(".bars"), data.runs[run], position);
    });
  }

  function firstDifference() {
    for (let at = 1; data.runs.length > 1 && at <= last; at++) {
      const [expected, actual] = statesAt(at), { wrong, misplaced } = differences(expected, actual, noise);
      const broken = actual.centres.includes(null) || actual.centres.length !== expected.centres.length;
      if (wrong.length || misplaced.length || broken || expected.past || actual.past) return at;
    }
    return data.runs.length > 1 ? last : 0;
  }

  for (const button of all("button")) {
    button.onclick = () => {
      show(targets[button.dataset.go](position));
      // The focus follows the turn, so that Enter alone walks through the run.
      if (button.matches(".next")) one(`[data-go=${position % 2 ? "move" : "assign"}]`).focus();
    };
    button.onkeydown = event => {
      const to = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: last }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      show(to);
    };
  }
  all("select").forEach((select, i) => {
    select.selectedIndex = view[i];
    select.onchange = () => { view[i] = select.selectedIndex; show(position); };
  });
  slider.max = last;
  slider.oninput = () => show(+slider.value);
  addEventListener("resize", () => show(position));
  addEventListener("beforeprint", () => { one("details").open = true; show(position || last); });
  one("details").open = false;
  for (const part of all(".live")) part.hidden = false;
  show(firstDifference());
}

document.querySelectorAll(".stepper").forEach(startStepper);
