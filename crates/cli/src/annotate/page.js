"use strict";
const byId = (id) => document.getElementById(id);
const games = JSON.parse(byId("data").textContent);
const FIGURINES = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\ufe0e" };

// A step is a position to show. It knows its neighbours, its ply in the game and its button.
let steps = [];
let current;
let isFlipped = false;

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function addShape(tag, attributes) {
  const shape = document.createElementNS(byId("graph").namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
  byId("graph").append(shape);
}

const title = (game) => `${game.players[0].name} – ${game.players[1].name}, ${game.result}`;
const graphX = (ply) => (500 * ply) / Math.max(steps.length - 1, 1);

function drawBoard() {
  const letters = [...current.fen.split(" ")[0].replace(/\d/g, (count) => " ".repeat(count)).replaceAll("/", "")];
  byId("board").replaceChildren();
  byId("board").setAttribute("aria-label", current.fen);
  for (let place = 0; place < 64; place++) {
    const index = isFlipped ? 63 - place : place;
    const [letter, file, rank] = [letters[index], "abcdefgh"[index % 8], 8 - (index >> 3)];
    const square = add(byId("board"), "div", FIGURINES[letter.toLowerCase()]);
    square.classList.toggle("dark", (index + rank) % 2 === 1);
    square.classList.toggle("white", letter !== letter.toLowerCase());
    square.classList.toggle("moved", Boolean(current.squares?.includes(file + rank)));
    square.dataset.label = (place >= 56 ? file : "") + (place % 8 === 0 ? rank : "");
  }
}

function show(step) {
  if (!step) return;
  current?.button?.classList.remove("current");
  current = step;
  step.button?.classList.add("current");
  byId("moves").scrollTop = (step.button?.offsetTop ?? 0) - byId("moves").clientHeight / 2;
  byId("note").textContent = step.note;
  byId("cursor").setAttribute("transform", `translate(${graphX(step.ply)})`);
  drawBoard();
}

function addMove(parent, move, previous, details) {
  // Black's move needs no number straight after White's.
  const text = parent.lastChild?.tagName === "BUTTON" ? move.text.replace(/^\d+\.\.\. ?/, "") : move.text;
  const step = { ...move, ...details, previous, button: add(parent, "button", text + (move.symbol ?? ""), move.mistake ?? "") };
  step.button.onclick = () => show(step);
  return step;
}

function listMoves(game) {
  const list = byId("moves");
  list.replaceChildren();
  game.start.comments.forEach((comment) => add(list, "p", comment));
  steps = [{ ...game.start, ply: 0, note: "Step through by the arrow keys, the buttons, the moves or the graph." }];
  game.moves.forEach((move, index) => {
    const note = `${move.text}${move.symbol} (${game.scores[index + 1].text}) ${move.verdict ?? ""}`;
    steps.push((steps[index].next = addMove(list, move, steps[index], { ply: index + 1, note })));
    move.comments.forEach((comment) => add(list, "p", comment));
    if (!move.verdict) return;
    const aside = add(list, "p", `${move.verdict} `);
    move.better.reduce((previous, better) => {
      const step = addMove(aside, better, previous, { ply: index, note: `A better line: ${better.text}` });
      if (previous !== steps[index]) previous.next = step;
      return step;
    }, steps[index]);
  });
}

function drawGraph(game) {
  const points = game.scores.map((score, ply) => [graphX(ply), 100 - score.percent]);
  byId("graph").replaceChildren();
  addShape("polygon", { points: [...points, [500, 100], [0, 100]].join(" ") });
  addShape("line", { x2: 500, y1: 50, y2: 50 });
  addShape("line", { id: "cursor", y2: 100 });
  for (const { ply, mistake } of steps.filter((step) => step.mistake)) {
    addShape("circle", { cx: points[ply][0], cy: points[ply][1], r: 3.5, class: mistake });
  }
}

function openGame(game) {
  document.title = byId("title").textContent = title(game);
  byId("place").textContent = [...game.place, game.opening].filter(Boolean).join(" · ");
  byId("players").replaceChildren();
  game.players.filter((player) => player.summary).forEach((player) => add(byId("players"), "li", `${player.name}: ${player.summary}`));
  listMoves(game);
  drawGraph(game);
  show(steps[0]);
}

if (games.length > 0) {
  games.forEach((game) => add(byId("games"), "option", title(game)));
  byId("games").hidden = games.length < 2;
  byId("games").onchange = ({ target }) => openGame(games[target.selectedIndex]);
  byId("first").onclick = () => show(steps[0]);
  byId("back").onclick = () => show(current.previous);
  byId("forward").onclick = () => show(current.next);
  byId("last").onclick = () => show(steps.at(-1));
  byId("flip").onclick = () => {
    isFlipped = !isFlipped;
    drawBoard();
  };
  byId("graph").onclick = ({ clientX }) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    show(steps[Math.round(((clientX - left) / width) * (steps.length - 1))]);
  };
  document.onkeydown = (event) => {
    const button = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", f: "flip" }[event.key];
    if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    byId(button).click();
  };
  openGame(games[0]);
}
