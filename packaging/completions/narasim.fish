# Completion for narasim, which says itself what may come next.

function __narasim_complete
    set -l words (commandline -opc)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    $program --complete (string join ' ' -- (string escape -- $words) (commandline -ct)) 2>/dev/null
end

function __narasim_wants -a paths
    string match -q "$paths*" -- (__narasim_complete)[1]
end

complete -c narasim -f -a '(__narasim_complete)[2..]'
complete -c narasim -n '__narasim_wants files' -F
complete -c narasim -n '__narasim_wants folders' -a '(__fish_complete_directories (commandline -ct))'
