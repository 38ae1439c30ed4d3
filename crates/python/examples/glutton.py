"""A player of your own, as a UCI engine. This one mates if it can, and else takes what it can.

tabiya match --engine "python glutton.py" --engine self option.Player=random
"""

import tabiya


def glutton(board: tabiya.Board) -> tabiya.Move:
    def merit(move: tabiya.Move) -> tuple[bool, int]:
        victim = board.piece_type_at(move.to_square) if board.is_capture(move) else None
        board.push(move)
        is_mate = board.is_checkmate()
        board.pop()
        return is_mate, victim or 0

    return max(board.legal_moves, key=merit)


if __name__ == "__main__":
    tabiya.serve(glutton, name="Glutton")
