<?xml version="1.0" encoding="UTF-8"?>
<!-- Eclipse compiles as you type, and needs none of these goals to do so. -->
<lifecycleMappingMetadata>
  <pluginExecutions>
    <pluginExecution>
      <pluginExecutionFilter>
        <goals>
          <goal>check</goal>
          <goal>embed</goal>
          <goal>prepare-agent</goal>
          <goal>report</goal>
          <goal>report-aggregate</goal>
          <goal>transform</goal>
          <goal>transform-artifact</goal>
          <goal>transform-dependencies</goal>
        </goals>
      </pluginExecutionFilter>
      <action>
        <ignore/>
      </action>
    </pluginExecution>
  </pluginExecutions>
</lifecycleMappingMetadata>
