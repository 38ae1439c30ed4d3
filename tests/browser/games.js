// Games for the library's tests.

export const game = (tags, moves) =>
  `${Object.entries({ Event: "Test", ...tags, Result: moves.split(" ").at(-1) })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join("")}\n${moves}\n\n`;

const [CARLSEN, ANAND, RETI] = ["Carlsen, Magnus", "Anand, Viswanathan", "Réti, Richard"];

export const MASTERS = [
  game(
    { White: CARLSEN, Black: ANAND, WhiteElo: 2775, BlackElo: 2798, Date: "2008.09.02", Round: 3 },
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 {The Najdorf} 1-0",
  ),
  game({ White: RETI, Black: ANAND, Date: "2010.01.05" }, "1. Nf3 c5 2. e4 Nc6 0-1"),
  game({ White: RETI, Black: ANAND, Date: "2011.01.05" }, "1. e4 e5 2. Nf3 Nc6 1/2-1/2"),
  game({ White: RETI, Black: ANAND, Date: "2012.01.05" }, "1. e4 c5 2. c3 d5 0-1"),
  game({ White: ANAND, Black: CARLSEN, Date: "2013.11.21" }, "1. e4 e6 2. d4 d5 0-1"),
].join("");
