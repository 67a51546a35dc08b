<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Classify scan</title>
  <description>Tells which label of a model a scan is most like, and how sure that is. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Inputs</label>
    <description>The model and the scan.</description>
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
      <description>It must be in the space of the training scans, unless the model aligns scans itself.</description>
      <label>Volume</label>
      <channel>input</channel>
    </image>
    <string>
      <name>source</name>
      <longflag>source</longflag>
      <description>In place of a volume, the path of a DICOM folder or of a file with a BIDS sidecar. A model that converts to SUV or chooses frames by time needs it.</description>
      <label>Original scan</label>
    </string>
    <string>
      <name>covariates</name>
      <longflag>covariates</longflag>
      <description>For a model that is adjusted, this scan's values, such as age=71.5, site=B.</description>
      <label>Covariates</label>
    </string>
  </parameters>
  <parameters>
    <label>Results</label>
    <description>Filled in after a run.</description>
    <string>
      <name>predicted</name>
      <description>The most probable label.</description>
      <label>Label</label>
      <channel>output</channel>
    </string>
    <double>
      <name>typicality</name>
      <description>The chance that an ordinary scan would look this unusual. Near 0, the scan is unlike the training scans.</description>
      <label>Typicality</label>
      <channel>output</channel>
    </double>
    <string>
      <name>warnings</name>
      <description>Reasons not to trust the label.</description>
      <label>Warnings</label>
      <channel>output</channel>
    </string>
    <table fileExtensions=".csv">
      <name>posteriors</name>
      <longflag>posteriors</longflag>
      <description>The probability of each label.</description>
      <label>Probabilities</label>
      <channel>output</channel>
    </table>
    <image fileExtensions=".nrrd">
      <name>explanation</name>
      <longflag>explanation</longflag>
      <description>The uptake that the scan would gain or lose if it had the next most probable label.</description>
      <label>Explanation</label>
      <channel>output</channel>
    </image>
  </parameters>
  <parameters advanced="true">
    <label>Advanced</label>
    <description>Rarely needed.</description>
    <string-enumeration>
      <name>priors</name>
      <longflag>priors</longflag>
      <description>As common as in the training cohort, or all equal.</description>
      <label>Prior probabilities</label>
      <default>training</default>
      <element>training</element>
      <element>equal</element>
    </string-enumeration>
  </parameters>
</executable>
