# shellcheck shell=bash disable=SC2154 # ./dev sets the variables.
# Installs what a command of ./dev lacks.

# Installs those of these Debian packages that are missing.
need() {
    if [[ ! -e /etc/debian_version ]] || ! command -v apt-get >/dev/null; then
        # Only trying shows what another system lacks.
        advice="This command needs your system's versions of these Debian packages: $*"
        trap '(($? == 0)) || echo "dev: $advice" >&2' EXIT
        return
    fi

    local package installed missing=() as_root=()
    installed=$(dpkg-query -W -f '${db:Status-Status} <${Package}>\n' "$@" 2>/dev/null || true)
    for package; do
        grep -qxF "installed <$package>" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local remedy="As root, run: apt-get update && apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die 3 "packages are missing, and so is sudo. $remedy"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
        apt-get -qq -o DPkg::Lock::Timeout=300 -o DPkg::Use-Pty=0)
    {
        # One unreachable source fails the update, but need not stop the installation.
        "${apt[@]}" update || true
        "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
    } </dev/null >&2 || die 3 "could not install the missing packages. $remedy"
}

# The tools that check the report's page. Building narasim needs none of them.
need_node_tools() {
    command -v npm >/dev/null || need nodejs npm
    local folder=$root/tests/browser
    if [[ ! $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]]; then
        npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund >&2 ||
            die 3 "npm could not install the tools of tests/browser"
    fi
    PATH=$folder/node_modules/.bin:$PATH
}
