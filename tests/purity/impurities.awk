# Reads the allowed symbols, then readelf's sections and symbols for each object of an archive.

function is_allowed(name,    pattern) {
    if (name ~ /^__.*_chk$/) # As _FORTIFY_SOURCE renames it.
        name = substr(name, 3, length(name) - 6)
    for (pattern in allowed)
        if (name ~ "^" pattern "$")
            return 1
    return 0
}

# Sanitizers and coverage keep their counters under names that C reserves.
function is_the_compilers(name) {
    return name ~ /^(__|\.L|\$)/ && name !~ /compound_?literal/
}

function report(message) {
    print message
    failed = 1
}

NR == FNR {
    sub(/#.*/, "")
    for (i = 1; i <= NF; i++)
        allowed[$i] = 1
    next
}

/^File: / { object = $2 }

# A constant table of pointers is writable only until the loader has filled it in.
/^ *\[ *[0-9]+\] / {
    gsub(/[][]/, " ")
    writable[$1] = $8 ~ /W/ && $2 !~ /^\.data\.rel\.ro/
    next
}

$1 ~ /^[0-9]+:$/ && NF >= 8 {
    symbols++
    section = $(NF - 1)
    if (section == "UND")
        users[$NF] = object
    else if ($5 != "LOCAL")
        defined[$NF] = 1
    if ($4 ~ /OBJECT|TLS|COMMON/ && (section == "COM" || writable[section]) && !is_the_compilers($NF))
        report(object " has the writable global " $NF)
}

END {
    for (name in users)
        if (!(name in defined) && !is_allowed(name))
            report(users[name] " uses " name ", which is not in tests/purity/allowed.txt")
    if (!symbols)
        report("The archive has no symbols to check.")
    if (failed)
        print "The core must stay pure: memory, time and threads come through the Job."
    exit failed
}
