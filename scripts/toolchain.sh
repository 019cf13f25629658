# Finds or installs the tools that ./build and ./ashlar need. Sourced by bash.

toolchains=${XDG_CACHE_HOME:-${HOME:-}/.cache}/ashlar

fail() {
  printf 'ashlar: %s\n' "$*" >&2
  exit 1
}

# Runs a command once no other process holds the lock file $1.
with_lock() (
  mkdir -p "${1%/*}" && exec 9>>"$1" || fail "cannot write to ${1%/*}"
  shift
  if command -v flock >/dev/null; then flock 9; else perl -e 'flock STDIN, 2' <&9; fi
  "$@" 9>&-
)

# Sets $jdk to the home of a JDK 25.
require_jdk() {
  find_jdk && return
  install_tool jdk-25 openjdk=25 "JDK 25 is missing. Install one (Temurin 25, or the package" \
    "openjdk-25-jdk) and set JAVA_HOME to it"
  find_jdk || fail "$toolchains/jdk-25 holds no JDK 25; delete it and try again"
}

# Sets $maven to the Maven program.
require_maven() {
  maven=$(command -v mvn) && return
  maven=$toolchains/maven/bin/mvn
  [[ -f $toolchains/maven/.installed ]] ||
    install_tool maven 'maven=3' "Maven is missing. Install Apache Maven 3.8 or later (the package" \
      "maven) and put mvn on the PATH"
}

find_jdk() {
  for jdk in "${JAVA_HOME:-}" /usr/lib/jvm/* /opt/java/* "${HOME:-}"/.sdkman/candidates/java/* \
    "${HOME:-}"/.jdks/* {"${HOME:-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home; do
    is_jdk_25 "$jdk" && return
  done
  jdk=$toolchains/jdk-25/lib/jvm
  [[ -f $toolchains/jdk-25/.installed ]] && is_jdk_25 "$jdk" && return
  jdk=$(readlink -f "$(command -v javac)" 2>/dev/null) && jdk=${jdk%/bin/javac} && is_jdk_25 "$jdk"
}

# Reads the release file, as starting each candidate would slow every command.
is_jdk_25() {
  [[ -n $1 && -x $1/bin/javac && -r $1/release ]] || return
  local line
  while read -r line; do
    [[ $line == JAVA_VERSION=\"25[.\"]* ]] && return
  done <"$1/release"
  return 1
}

# install_tool FOLDER PACKAGE ADVICE...
install_tool() {
  local prefix=$toolchains/$1 package=$2
  shift 2
  command -v micromamba >/dev/null || fail "$*, or install micromamba and run this again."
  with_lock "$toolchains/lock" create_environment "$prefix" "$package" ||
    fail "micromamba could not install $package. $*."
}

create_environment() {
  [[ -f $1/.installed ]] && return
  printf 'ashlar: installing %s into %s\n' "$2" "$1" >&2
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "$2" \
    </dev/null >&2 && touch "$1/.installed"
}
