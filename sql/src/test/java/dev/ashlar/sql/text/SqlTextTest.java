package dev.ashlar.sql.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SqlTextTest {
  @Test
  void commentsAndSpacingDoNotCountInAKey() {
    assertThat(SqlText.cacheKey("SELECT a+1 /* x */ FROM\n\tt; -- run 2"))
        .isEqualTo(SqlText.cacheKey("SELECT a + 1 FROM t"));
  }

  @Test
  void whateverChangesTheMeaningCountsInAKey() {
    List<String> texts =
        List.of(
            "a<=b",
            "a< =b",
            "'a b'",
            "'a  b'",
            "'a''b'",
            "'a' 'b'",
            "1e+2",
            "1e +2",
            "x",
            "X",
            "/*+ h */ x",
            "'--'",
            "''");
    assertThat(texts.stream().map(SqlText::cacheKey)).doesNotHaveDuplicates();
  }

  @Test
  void aScriptSplitsOnlyAtBareSemicolons() {
    assertThat(SqlText.split("SELECT ';' -- ;\n, \"a;\";; /* ; */ SELECT 2"))
        .containsExactly("SELECT ';' -- ;\n, \"a;\"", "SELECT 2");
  }

  @Test
  void aStatementDoesNotEndInsideAQuotationOrComment() {
    assertThat(SqlText.endsStatement("SELECT 1; -- done")).isTrue();
    assertThat(List.of("SELECT 'a;", "SELECT 1 /* ;", "SELECT 1 -- ;", ""))
        .noneMatch(SqlText::endsStatement);
  }

  @Test
  void onlyBareMarkersAreParameters() {
    assertThat(SqlText.parameterCount("SELECT ?, '?', \"?\" /* ? */, ?")).isEqualTo(2);
  }
}
