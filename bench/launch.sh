# Builds the bench module and runs one of its programs. Sourced by bash, with $bench set to this folder.

source "$bench/../scripts/toolchain.sh"

# Takes Maven profiles, then options for the JVM, a main class and its arguments.
launch() {
  require_jdk
  "$bench/../build" --quiet -Dquick -Dmaven.test.skip "-P$1" --projects bench --also-make \
    package </dev/null || fail "the build failed"
  shift
  exec "$jdk/bin/java" --add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED \
    -cp "$bench/target/classes:$(<"$bench/target/dependencies.classpath")" "$@"
}
