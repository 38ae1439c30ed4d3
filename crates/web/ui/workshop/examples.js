// Definitions to start from. The first is what a new visitor sees.

export const EXAMPLES = {
  "A new piece": `# The Dragon moves as a bishop (B) or a knight (N).
# Change its letters, and watch its moves change.
[mydragons:chess]
customPiece1 = d:BN
promotionPieceTypes = qrbnd
startFen = rdbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RDBQKBNR w KQkq - 0 1
`,
  "A larger board": `# Camels leap three by one. Cannons move as rooks, but take by hopping.
[caravan:chess]
maxFile = 10
customPiece1 = m:C
customPiece2 = o:mRcpR
promotionPieceTypes = qrbnmo
castlingKingsideFile = i
startFen = rnmbqkbonr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNMBQKBONR w KQkq - 0 1
`,
  "Another way to win": `# The first king to reach the far side wins. Mate still counts.
[crossing:chess]
flagPiece = k
flagRegionWhite = *8
flagRegionBlack = *1
`,
};

/** Betza notation in brief. */
export const LETTERS = [
  ["W F", "One step straight; diagonally"],
  ["D A N", "Leap two straight; two diagonally; as a knight"],
  ["H G C Z", "Leap 3×0; 3×3; 3×1; 3×2"],
  ["R B Q K", "As the rook, bishop, queen and king"],
  ["NN W3", "Repeat the step; at most three times"],
  ["f b l r v s", "Before a letter: forward, back, left, right, along the file, sideways"],
  ["m c", "Only to move; only to capture"],
  ["n p g", "Can be blocked; hops over one piece; lands just behind it"],
];
