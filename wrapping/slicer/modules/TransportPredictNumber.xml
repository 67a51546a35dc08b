<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Predict number</title>
  <description>Predicts a number, such as a clinical score, from a scan, with a 95% interval. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Inputs</label>
    <description>The model and the scan.</description>
    <file fileExtensions=".h5">
      <name>model</name>
      <longflag>model</longflag>
      <description>A model file from Fit model or itk-lot, fitted with an outcome.</description>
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
      <name>outcome</name>
      <description>What the model predicts.</description>
      <label>Outcome</label>
      <channel>output</channel>
    </string>
    <string>
      <name>predicted</name>
      <description>The number, in the outcome's units.</description>
      <label>Prediction</label>
      <channel>output</channel>
    </string>
    <double>
      <name>low</name>
      <description>The low end of the 95% interval.</description>
      <label>Low</label>
      <channel>output</channel>
    </double>
    <double>
      <name>high</name>
      <description>The high end of the 95% interval.</description>
      <label>High</label>
      <channel>output</channel>
    </double>
    <double>
      <name>typicality</name>
      <description>The chance that an ordinary scan would look this unusual. Near 0, the scan is unlike the training scans.</description>
      <label>Typicality</label>
      <channel>output</channel>
    </double>
    <string>
      <name>warnings</name>
      <description>Reasons not to trust the prediction.</description>
      <label>Warnings</label>
      <channel>output</channel>
    </string>
  </parameters>
</executable>
