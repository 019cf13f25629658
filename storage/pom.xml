<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ashlar</groupId>
    <artifactId>ashlar</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ashlar-storage</artifactId>
  <description>Segments, encodings, dictionaries, zone maps, the manifest and snapshots</description>

  <dependencies>
    <dependency>
      <groupId>dev.ashlar</groupId>
      <artifactId>ashlar-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
    </dependency>
  </dependencies>
</project>
