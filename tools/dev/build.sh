# shellcheck shell=bash disable=SC2154 # ./dev sets the variables.
# Sets up the build folder and builds in it, quietly.

# Succeeds if the build folder was set up with every NAME=VALUE given.
is_configured() {
    local setting
    for setting; do
        grep -qsxF "${setting%%=*}:${type:-BOOL}=${setting#*=}" "$build/CMakeCache.txt" || return
    done
}

# Sets up the build folder with every NAME=VALUE given, unless it is already.
configure() {
    local settings=("$@" ${NARASIM_WERROR:+"NARASIM_WERROR=$NARASIM_WERROR"}) first=() log
    if [[ ! -e $build/build.ninja && ! -e $build/Makefile ]] ||
        ! type=INTERNAL is_configured "CMAKE_HOME_DIRECTORY=$root"; then
        # New, left half made, or copied from elsewhere.
        rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
        first=(-G Ninja -DNARASIM_TESTS=OFF)
    elif is_configured "${settings[@]}"; then
        return
    fi
    if ! log=$(cmake -S "$root" -B "$build" "${first[@]}" "${settings[@]/#/-D}" 2>&1); then
        rm -f "$build/CMakeCache.txt"
        echo "$log" >&2
        die 3 "CMake could not set up $build"
    fi
}

# Passes on warnings and errors, and reduces the list of steps to one line.
show_progress() {
    local line started=
    while IFS= read -r line; do
        case $line in
        *'Re-checking globbed'* | 'ninja: no work to do.' | '-- '* | *'Built target'*) ;;
        \[*[0-9%]\]\ *)
            if [[ -t 2 ]]; then
                printf '\rBuilding %s]\e[K\r' "${line%%]*}"
            elif [[ ! $started ]]; then
                echo Building
            fi
            started=yes
            ;;
        *) printf '%s\n' "$line" ;;
        esac
    done
    [[ ! -t 2 ]] || printf '\e[K'
} >&2

# Runs a command with the build folder locked, so that runs that start together take turns.
take_turn() {
    mkdir -p "$build" || die 3 "cannot create $build"
    {
        ! command -v flock >/dev/null || flock 9
        "$@" </dev/null
    } 9<"$build"
}

configure_and_build() {
    configure "${@:2}"
    cmake --build "$build" --target "$1" 2>&1 | show_progress || die 3 "the build failed"
}

# compile TARGET [NAME=VALUE...]
compile() {
    take_turn configure_and_build "$@"
}

# Runs a command whose compiler finds nanopb's headers where the build did.
with_nanopb() {
    CPATH=$(<"$build/firmware-core/nanopb-include-path")${CPATH:+:$CPATH} "$@"
}

# Leaves in $core the shared library of the core at a revision. It is kept, so that a command that
# narasim prints can load it again.
build_core() {
    local tree folder log
    tree=$(git -C "$root" rev-parse --quiet --verify --end-of-options "$1:./firmware-core") ||
        die 2 "\"$1\" is not a git revision that has firmware-core/; try HEAD or main"
    folder=$build/cores/${tree:0:12}
    core=$folder/libnara.so
    if [[ ! -e $core ]]; then
        echo "Building the core at $1" >&2
        rm -rf "$folder"
        mkdir -p "$folder/source"
        git --git-dir="$(git -C "$root" rev-parse --absolute-git-dir)" -C / archive "$tree" |
            tar -xm -C "$folder/source"
        # Not every revision looks for nanopb's headers.
        log=$(cmake -S "$folder/source" -B "$folder/build" -G Ninja -DCMAKE_C_FLAGS='-O2 -g' 2>&1 &&
            with_nanopb cmake --build "$folder/build" --target nara-shared 2>&1) ||
            die 3 "the core at $1 does not build:"$'\n'"$log"
        mv "$folder/build/libnara.so" "$core"
    fi
}
