package dev.ashlar.sql.bind;

import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.jspecify.annotations.Nullable;

/**
 * Knows nothing about any relation. Calcite's default compiles its handlers with Janino on first
 * use.
 */
final class NoMetadata extends RelMetadataQuery {
  NoMetadata() {
    super(
        new MetadataHandlerProvider() {
          @Override
          public <H extends MetadataHandler<?>> @Nullable H handler(Class<H> kind) {
            return null;
          }
        });
  }
}
