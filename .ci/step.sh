# Runs a command under a heading, with the minutes and seconds since the script began.
step() {
    printf '\n== %d:%02d %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"
    "$@"
}
