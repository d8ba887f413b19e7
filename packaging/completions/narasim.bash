# shellcheck shell=bash
# Completion for narasim, which says itself what may come next.

# $2 is the end of the word, from the last = or opening quote on. Only that part is replaced.
_narasim() {
    local line=${COMP_LINE:0:COMP_POINT} paths typed word words=()
    {
        IFS=$'\t' read -r paths typed || return
        # A backslash makes what was typed longer than the word that it stands for.
        local end=${2//\\/}
        while IFS=$'\t' read -r word _; do
            words+=("${word:${#typed}-${#end}}")
        done
    } < <("${1/#\~\//$HOME/}" --complete "$line" 2>/dev/null)

    COMPREPLY=()
    if [[ $paths != nothing ]]; then
        compopt -o filenames
        local kind=file
        [[ $paths == files ]] || kind=directory
        mapfile -t COMPREPLY < <(compgen -A "$kind" -- "$2")
        COMPREPLY+=("${words[@]}")
        return
    fi
    for word in "${words[@]}"; do
        if [[ ${line%"$2"} == *[\'\"] ]]; then
            [[ $word != *[\'\"\$\`\\!]* ]] || continue
        elif [[ $word == *[^[:alnum:]_.,=-]* ]]; then
            printf -v word %q "$word"
        fi
        COMPREPLY+=("$word")
    done
    [[ ${COMPREPLY[0]-} != *[.=] ]] || compopt -o nospace
}

complete -F _narasim narasim
