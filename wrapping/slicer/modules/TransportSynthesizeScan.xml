<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Synthesize scan</title>
  <description>Draws a new scan from a model. It is of nobody, but it is not anonymised data. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Scan</label>
    <description>What to draw.</description>
    <file fileExtensions=".h5">
      <name>model</name>
      <longflag>model</longflag>
      <description>A model file from Fit model or itk-lot.</description>
      <label>Model</label>
      <channel>input</channel>
    </file>
    <string>
      <name>label</name>
      <longflag>label</longflag>
      <description>Leave it empty to draw from the whole cohort.</description>
      <label>Label</label>
    </string>
    <string>
      <name>given</name>
      <longflag>given</longflag>
      <description>Optional, such as age=75, site=B. The columns are those that the fit predicted, adjusted for or conditioned on.</description>
      <label>Given</label>
    </string>
    <integer>
      <name>seed</name>
      <longflag>seed</longflag>
      <description>Each seed gives another scan.</description>
      <label>Seed</label>
      <default>0</default>
    </integer>
    <image fileExtensions=".nrrd">
      <name>output</name>
      <longflag>output</longflag>
      <description>The result.</description>
      <label>Synthetic volume</label>
      <channel>output</channel>
    </image>
    <string>
      <name>drawn</name>
      <description>The label of the result.</description>
      <label>Label drawn</label>
      <channel>output</channel>
    </string>
    <string>
      <name>values</name>
      <description>The value of each such column, whether given or drawn, in the form that Covariates takes in other modules.</description>
      <label>Values</label>
      <channel>output</channel>
    </string>
  </parameters>
  <parameters advanced="true">
    <label>Advanced</label>
    <description>Rarely needed.</description>
    <double>
      <name>spread</name>
      <longflag>spread</longflag>
      <description>0 gives an average scan, and 1 as much variation as the cohort has.</description>
      <label>Variation</label>
      <default>1</default>
      <constraints><minimum>0</minimum><maximum>3</maximum><step>0.1</step></constraints>
    </double>
    <string-enumeration>
      <name>draw</name>
      <longflag>draw</longflag>
      <description>A natural scan has the values and the grain of the cohort. A gaussian one is the plain draw of the paper.</description>
      <label>Draw</label>
      <default>natural</default>
      <element>natural</element>
      <element>gaussian</element>
    </string-enumeration>
  </parameters>
</executable>
