<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Vary scan</title>
  <description>Deforms a real scan at random, as the scans of a model vary, and moves its segmentation along. The result is not anonymised. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Scan</label>
    <description>What to vary.</description>
    <file fileExtensions=".h5">
      <name>model</name>
      <longflag>model</longflag>
      <description>A model file from Fit model or itk-lot.</description>
      <label>Model</label>
      <channel>input</channel>
    </file>
    <image fileExtensions=".nrrd">
      <name>volume</name>
      <longflag>volume</longflag>
      <description>It stays on its own grid and in its own unit.</description>
      <label>Volume</label>
      <channel>input</channel>
    </image>
    <image type="label" fileExtensions=".nrrd">
      <name>segmentation</name>
      <longflag>segmentation</longflag>
      <description>Optional. A label map of the volume, on any grid.</description>
      <label>Segmentation</label>
      <channel>input</channel>
    </image>
    <integer>
      <name>seed</name>
      <longflag>seed</longflag>
      <description>Each seed gives another variation.</description>
      <label>Seed</label>
      <default>0</default>
    </integer>
    <double>
      <name>spread</name>
      <longflag>spread</longflag>
      <description>0 changes nothing, and 1 as much as the model has learned.</description>
      <label>Variation</label>
      <default>1</default>
      <constraints><minimum>0</minimum><maximum>3</maximum><step>0.1</step></constraints>
    </double>
  </parameters>
  <parameters>
    <label>Results</label>
    <description>Both lie on the grid of the volume.</description>
    <image fileExtensions=".nrrd">
      <name>output</name>
      <longflag>output</longflag>
      <description>The varied scan.</description>
      <label>Varied volume</label>
      <channel>output</channel>
    </image>
    <image type="label" fileExtensions=".nrrd">
      <name>variedSegmentation</name>
      <longflag>variedSegmentation</longflag>
      <description>The segmentation, deformed as the volume was.</description>
      <label>Varied segmentation</label>
      <channel>output</channel>
    </image>
  </parameters>
</executable>
