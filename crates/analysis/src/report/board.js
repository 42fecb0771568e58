// Drawing: the board and the graph.

const byId = (id) => document.getElementById(id);
const SQUARE = 100;
const GRAPH = { width: 500, height: 80 };

function addShape(parent, tag, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
  return parent.appendChild(shape);
}

function corner(square, isFlipped) {
  const column = "abcdefgh".indexOf(square[0]);
  const row = 8 - square[1];
  return { x: SQUARE * (isFlipped ? 7 - column : column), y: SQUARE * (isFlipped ? 7 - row : row) };
}

function drawBoard(step, isFlipped) {
  const board = byId("squares");
  const letters = step.fen.split(" ")[0].replace(/\d/g, (count) => " ".repeat(count)).replaceAll("/", "");
  board.replaceChildren();
  byId("board").setAttribute("aria-label", step.fen);
  [...letters].forEach((letter, index) => {
    const file = "abcdefgh"[index % 8];
    const rank = 8 - Math.floor(index / 8);
    const { x, y } = corner(file + rank, isFlipped);
    const box = { x, y, width: SQUARE, height: SQUARE };
    addShape(board, "rect", { ...box, class: (index + rank) % 2 ? "dark" : "light" });
    if (step.squares?.includes(file + rank)) addShape(board, "rect", { ...box, class: "moved" });
    if (x === 0) addShape(board, "text", { x: 3, y: y + 21, class: "label" }).textContent = rank;
    if (y === 7 * SQUARE) addShape(board, "text", { x: x + 84, y: y + 95, class: "label" }).textContent = file;
    if (letter === " ") return;
    const kind = letter.toLowerCase();
    addShape(board, "use", { x, y, href: `#piece-${kind}`, class: letter === kind ? "black" : "white" });
  });
  byId("arrows").replaceChildren();
  if (!step.better) return;
  drawArrow(step.squares, "played-arrow", isFlipped);
  drawArrow(step.better.moves[0].squares, "better-arrow", isFlipped);
}

function drawArrow(squares, className, isFlipped) {
  const [from, to] = squares.map((square) => corner(square, isFlipped));
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  // In Chess960 a king may castle without leaving its square.
  if (length === 0) return;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  addShape(byId("arrows"), "path", {
    d: `M20 -9H${length - 50}V-25L${length - 12} 0L${length - 50} 25V9H20z`,
    transform: `translate(${from.x + SQUARE / 2} ${from.y + SQUARE / 2}) rotate(${degrees})`,
    class: className,
  });
}

// `steps` are the positions of the game's main line.
function drawGraph(steps) {
  const graph = byId("graph");
  const { width, height } = GRAPH;
  const points = steps.map((step, ply) => [(width * ply) / Math.max(steps.length - 1, 1), height * (1 - step.score.percent / 100)]);
  graph.toggleAttribute("hidden", steps.length < 2);
  graph.replaceChildren();
  addShape(graph, "polygon", { points: [...points, [width, height], [0, height]].join(" ") });
  addShape(graph, "line", { x2: width, y1: height / 2, y2: height / 2 });
  addShape(graph, "line", { id: "cursor", y2: height });
  steps.forEach((step, ply) => {
    if (step.mistake) addShape(graph, "circle", { cx: points[ply][0], cy: points[ply][1], r: 3.5, class: step.mistake });
  });
}

