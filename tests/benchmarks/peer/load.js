// node load.js peer|turnpost PORT [TOKEN…]
// Takes orders on standard input and answers each with a line of JSON. "open N" sets up N matches
// for each lane, and "play" has the lanes play them, each with one move under way at a time.
// "relay" plays one match slowly, and times each move until the opponent has it.
const http = require("node:http");
const readline = require("node:readline");
const { randomUUID } = require("node:crypto");
const { setTimeout: sleep } = require("node:timers/promises");

const LANES = 8;
// About a match of Way of the Dragon. The peer rewrites its whole log with each move.
const MOVES_A_MATCH = 50;
// Long enough for a poll to be parked, and for the last move's work to be over.
const PAUSE_MS = 30;
const PATIENCE_MS = 120_000;
const [kind, port, ...tokens] = process.argv.slice(2);
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const median = (figures) => figures.sort((a, b) => a - b)[figures.length >> 1];

function send(method, path, body, headers, { agent, token }) {
  return new Promise((resolve, reject) => {
    if (token) headers.Authorization = `Token ${token}`;
    const request = http.request({ host: "127.0.0.1", port, path, method, agent, headers }, (response) => {
      let text = "";
      response.on("data", (chunk) => (text += chunk));
      response.on("end", () =>
        response.statusCode < 300
          ? resolve({ json: JSON.parse(text), etag: response.headers.etag })
          : reject(new Error(`${response.statusCode} ${text}`)),
      );
    });
    request.on("error", reject).end(body);
  });
}

async function post(path, body, player = {}) {
  const headers = { "Content-Type": "application/json" };
  if (player.token) headers["Idempotency-Key"] = randomUUID();
  return (await send("POST", path, JSON.stringify(body), headers, player)).json;
}

async function turnpostMatch(lane) {
  // Each player has a connection, as each of the peer's has.
  const player = (token) => ({ token, agent: new http.Agent({ keepAlive: true }) });
  const pair = tokens.slice(2 * lane, 2 * lane + 2).map(player);
  const wish = { game: "way-of-the-dragon", players: 2, options: { length: 20 } };
  const { id } = await post("/api/v1/matches/", wish, pair[0]);
  let seen = await post(`/api/v1/matches/${id}/join/?legal=true`, {}, pair[1]);
  const seated = seen.you.seat === 1 ? pair : pair.reverse();
  return {
    async move() {
      const action = seen.legal.find((text) => !/^(reroll|swap)/.test(text));
      seen = await post(
        `/api/v1/matches/${id}/actions/?legal=true`,
        { version: seen.version, actions: [action] },
        seated[seen.to_move],
      );
    },
    async listen() {
      const [path, opponent] = [`/api/v1/matches/${id}/?legal=true`, seated[1 - seen.to_move]];
      const { etag } = await send("GET", path, undefined, {}, opponent);
      return { news: send("GET", `${path}&wait=50`, undefined, { "If-None-Match": etag }, opponent) };
    },
    leave: () => pair.forEach(({ agent }) => agent.destroy()),
  };
}

async function peerMatch() {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const { matchID } = await post("/games/race/create", { numPlayers: 2 });
  // Both join before either connects: noting a connection can overwrite a join made meanwhile.
  const joined = [];
  for (const playerID of ["0", "1"]) {
    joined.push(await post(`/games/race/${matchID}/join`, { playerID, playerName: playerID }));
  }
  const clients = [];
  for (const { playerID, playerCredentials: credentials } of joined) {
    const socketOpts = { transports: ["websocket"], forceNew: true };
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
    const game = require("./game");
    const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
    let wanted = null;
    client.subscribe((state) => state && wanted && state._stateID >= wanted.id && wanted.resolve());
    client.reaches = (id) => new Promise((resolve) => (wanted = { id, resolve }));
    const synced = client.reaches(0);
    client.start();
    await synced;
    clients.push(client);
  }
  // Only the mover's answer is waited for, as with ours. The opponent's comes meanwhile.
  let opponentKnows = null;
  let seen = clients[0].getState();
  let tell = () => {};
  return {
    async move() {
      await opponentKnows;
      const seat = Number(seen.ctx.currentPlayer);
      const answers = clients.map((client) => client.reaches(seen._stateID + 1));
      answers[1 - seat].then(tell);
      clients[seat].moves.advance(seen.G.dice[0]);
      await answers[seat];
      seen = clients[seat].getState();
      opponentKnows = answers[1 - seat];
    },
    listen: async () => ({ news: new Promise((resolve) => (tell = resolve)) }),
    leave: () => clients.forEach((client) => client.stop()),
  };
}

const open = kind === "peer" ? peerMatch : turnpostMatch;
let lanes = [];
const orders = {
  async open(matches) {
    lanes = await times(LANES, async (lane) => {
      const opened = [];
      while (opened.length < Number(matches)) opened.push(await open(lane));
      return opened;
    });
    return {};
  },

  async play() {
    const waits = [];
    const started = performance.now();
    await times(LANES, async (lane) => {
      for (let round = 0; round < MOVES_A_MATCH; round++) {
        for (const match of lanes[lane]) {
          const sent = performance.now();
          await match.move();
          waits.push(performance.now() - sent);
        }
      }
    });
    const moves = waits.length;
    const rate = (1000 * moves) / (performance.now() - started);
    waits.sort((a, b) => a - b);
    return { moves, rate, p99: waits[Math.floor(0.99 * moves)] };
  },

  async relay() {
    const match = await open(0);
    const [alone, heard] = [[], []];
    for (let move = 0; move < MOVES_A_MATCH; move++) {
      // Every other move has nobody waiting for it, and gives a move's own time.
      const listener = move % 2 ? await match.listen() : null;
      await sleep(PAUSE_MS);
      const sent = performance.now();
      const answer = match.move();
      await (listener?.news ?? answer);
      (listener ? heard : alone).push(performance.now() - sent);
      await answer;
    }
    match.leave();
    return { alone: median(alone), heard: median(heard) };
  },

  async leave() {
    lanes.flat().forEach((match) => match.leave());
    return {};
  },
};

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [order, count] = line.split(" ");
    const watchdog = setTimeout(() => {
      throw new Error(`${kind} did not finish "${line}"`);
    }, PATIENCE_MS);
    console.log(JSON.stringify(await orders[order](count)));
    clearTimeout(watchdog);
  }
  process.exit(0);
}

main();
