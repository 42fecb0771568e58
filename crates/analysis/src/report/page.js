// The text, and the ways through a game. The address says what is shown: `#players`, or `#2/17` for the second game's
// 17th ply, or `#2/17b3` for the third ply of its better line.

const { games, players } = JSON.parse(byId("data").textContent);
const LABELS = { better: "Better line", refutation: "Refutation", variation: "The game's variation" };

// A step is a position to show. It knows its neighbours, its button, the lines that branch off, and the line it is in.
let steps = new Map();
let mainLine = [];
let gameIndex;
let current;
let isFlipped = false;

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

const title = (game) => `${game.players[0].name} – ${game.players[1].name}, ${game.result}`;
const occasion = (game) => [game.round && `round ${game.round}`, game.date].filter(Boolean);
const written = (move) => move.text + (move.marks ?? "");
const percent = (value) => `${Math.round(value)}%`;

// Lists a line's moves. `line` is missing for the game's own; `previous` is the position that it starts from.
function addLine(parent, { comments, moves, afterword }, previous, line) {
  comments.forEach((comment) => add(parent, "p", comment, "comment"));
  const added = [];
  for (const move of moves) {
    const id = `${line?.id ?? ""}${added.length + 1}`;
    const step = { ...move, id, line, previous: added.at(-1) ?? previous, branches: [] };
    step.ply = line ? line.origin.ply : added.length + 1;
    if (added.length > 0) step.previous.next = step;
    added.push(step);
    steps.set(id, step);
    addMove(parent, step);
  }
  afterword.forEach((comment) => add(parent, "p", comment, "comment"));
  return added;
}

function addMove(parent, step) {
  // Black's move needs no number straight after White's.
  const text = parent.lastChild?.tagName === "BUTTON" ? written(step).replace(/^\d+\.\.\. /, "") : written(step);
  step.button = add(parent, "button", text, step.mistake);
  step.button.onclick = () => jumpTo(step);
  if (step.clock) add(step.button, "small", step.clock);
  step.comments?.forEach((comment) => add(parent, "p", comment, "comment"));
  if (step.verdict) add(parent, "p", step.verdict, "verdict");
  if (step.refutation) addBranch(parent, step, "refutation", "r", step.refutation);
  if (step.better) addBranch(parent, step, "better", "b", step.better);
  step.variations?.forEach((variation, index) => addBranch(parent, step, "variation", `v${index + 1}-`, variation));
}

// A refutation follows its move. Other lines take its place.
function addBranch(parent, origin, kind, suffix, contents) {
  const box = add(parent, "div", "", `line ${kind}`);
  add(box, "b", `${LABELS[kind]}: `);
  const line = { kind, origin, id: origin.id + suffix };
  const [first] = addLine(box, contents, kind === "refutation" ? origin : origin.previous, line);
  if (first) origin.branches.push(first);
}

function openGame(index) {
  const game = games[index];
  gameIndex = index;
  byId("place").textContent = [game.event, game.site, ...occasion(game), game.opening].filter(Boolean).join(" · ");
  byId("accuracies").replaceChildren();
  for (const { name, summary } of game.players) {
    if (summary) add(byId("accuracies"), "li", `${name}: ${summary}`);
  }
  const start = { id: "0", ply: 0, fen: game.fen, score: game.score, comments: game.comments, branches: [] };
  steps = new Map([[start.id, start]]);
  byId("moves").replaceChildren();
  mainLine = [start, ...addLine(byId("moves"), game, start)];
  start.next = mainLine[1];
  drawGraph(mainLine);
}

function writeNote(step) {
  const note = byId("note");
  const { line } = step;
  note.replaceChildren();
  const heading = add(note, "p");
  if (line) add(heading, "b", `${LABELS[line.kind]} ${line.kind === "refutation" ? "of" : "instead of"} ${written(line.origin)}: `, line.kind);
  add(heading, "b", step.text ? written(step) : "The start", step.mistake);
  const facts = [step.score?.text, step.clock && `${step.clock} left`].filter(Boolean);
  add(heading, "span", ` ${facts.join(" · ")}`, "aside");
  const verdict = line && line.kind !== "variation" ? line.origin.verdict : step.verdict;
  if (verdict) add(note, "p", verdict, line ? "aside" : "");

  const choices = add(note, "div", "", "choices");
  if (line) {
    const text = line.origin.line ? `Back to ${written(line.origin)}` : "Back to the game";
    Object.assign(add(choices, "button", text), { id: "leave", onclick: () => jumpTo(line.origin) });
  }
  for (const first of step.branches) {
    add(choices, "button", `${LABELS[first.line.kind]}: ${first.text}`, first.line.kind).onclick = () => jumpTo(first);
  }
  step.comments?.forEach((comment) => add(note, "p", comment, "comment"));
  if (!step.previous) add(note, "p", step.next ? "Step through by the buttons, the arrow keys, the moves or the graph." : "This game has no moves.", "aside");
}

// Where each button leads. Going back from the first move of a line leads to the move that it belongs to.
function targets(step) {
  const isFirstOfLine = step.line && step.previous.line !== step.line;
  let last = step;
  while (last.next) last = last.next;
  return {
    first: mainLine[0],
    back: isFirstOfLine ? step.line.origin : step.previous,
    forward: step.next,
    last,
    "next-mistake": mainLine.find((other) => other.mistake && other.ply > step.ply),
  };
}

function show(step) {
  current?.button?.classList.remove("current");
  current = step;
  step.button?.classList.add("current");
  writeNote(step);
  drawBoard(step, isFlipped);
  byId("cursor").setAttribute("transform", `translate(${(GRAPH.width * step.ply) / Math.max(mainLine.length - 1, 1)})`);
  for (const [id, target] of Object.entries(targets(step))) {
    byId(id).setAttribute("aria-disabled", !target || target === step);
  }
  const text = byId("text");
  const top = step.button?.offsetTop ?? 0;
  if (top < text.scrollTop || top + 40 > text.scrollTop + text.clientHeight) text.scrollTop = top - text.clientHeight / 3;
}

const address = (step) => `#${gameIndex + 1}/${step.id}`;

// The browser's Back undoes a jump, and passes over single steps.
function jumpTo(step) {
  if (step !== current) history.pushState(null, "", address(step));
  show(step);
}

function stepTo(step) {
  if (!step) return;
  show(step);
  history.replaceState(null, "", address(step));
}

function followAddress() {
  const showsPlayers = location.hash === "#players" && !byId("to-players").hidden;
  byId("players").hidden = !showsPlayers;
  byId("game").hidden = showsPlayers;
  if (showsPlayers) {
    document.title = byId("games").value = "Players";
    return;
  }
  const [number, id] = location.hash.slice(1).split("/");
  const index = games[number - 1] ? number - 1 : 0;
  if (index !== gameIndex) openGame(index);
  document.title = byId("title").textContent = title(games[index]);
  byId("games").value = index + 1;
  show(steps.get(id) ?? mainLine[0]);
}

function addPlayer(player) {
  const card = add(byId("players"), "details");
  card.open = player.games === players[0].games && players.filter((other) => other.games === player.games).length <= 2;
  const summary = add(card, "summary");
  add(summary, "b", player.name);
  summary.append(`: ${player.games} ${player.games === 1 ? "game" : "games"}, accuracy ${percent(player.accuracy)}`);
  add(card, "p", player.mistakes);

  const addList = (heading, items, fill) => {
    if (items.length === 0) return;
    add(card, "h2", heading);
    const list = add(card, "ul");
    items.forEach((item) => fill(add(list, "li"), item));
  };
  const phases = player.phases.filter(({ accuracy }) => accuracy !== null);
  addList("Accuracy by phase", phases, (row, { phase, accuracy }) => row.append(`${phase}: ${percent(accuracy)}`));
  addList("Commonest mistakes", player.kinds, (row, { theme, missed, count }) => {
    row.append(`${theme}${missed ? " (a missed chance)" : ""}: ${count}`);
  });
  addList("Worst moves", player.worst, (row, { game, move }) => {
    const played = games[game].moves[move];
    add(row, "a", `${written(played)} in ${[title(games[game]), ...occasion(games[game])].join(", ")}`).href = `#${game + 1}/${move + 1}`;
    add(row, "p", played.verdict, "aside");
  });
}

function listen() {
  for (const id of ["first", "back", "forward", "last", "next-mistake"]) {
    byId(id).onclick = () => stepTo(targets(current)[id]);
  }
  byId("flip").onclick = () => {
    isFlipped = !isFlipped;
    drawBoard(current, isFlipped);
  };
  byId("graph").onclick = ({ clientX }) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    jumpTo(mainLine[Math.round(((clientX - left) / width) * (mainLine.length - 1))] ?? current);
  };
  byId("games").onchange = ({ target }) => (location.hash = target.value === "Players" ? "players" : `${target.value}/0`);
  document.onkeydown = (event) => {
    const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", Escape: "leave", m: "next-mistake", f: "flip" };
    const button = byId(keys[event.key]);
    if (!button || byId("game").hidden || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    button.click();
  };
  window.onhashchange = followAddress;
}

if (games.length > 0) {
  const isMany = games.length > 1;
  games.forEach((game, index) => byId("games").add(new Option([`${index + 1}. ${title(game)}`, ...occasion(game)].join(" · "), index + 1)));
  byId("title").hidden = isMany;
  byId("games").hidden = !isMany;
  if (isMany && players.length > 0) {
    byId("to-players").hidden = false;
    byId("games").add(new Option("All players", "Players"));
    players.forEach(addPlayer);
  }
  listen();
  followAddress();
}
