# Bash completion for rollcheck. The program lists the words; file names are the fallback.
_rollcheck() {
    local words
    words=$("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)
    [[ $2 == -* ]] || words=$(grep -v '^-' <<<"$words")
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _rollcheck rollcheck
