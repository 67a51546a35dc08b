<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Fit model</title>
  <description>Learns a model from a cohort of scans, for Classify scan, Predict number, Synthesize scan and Vary scan, and writes a report to open in a browser. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Cohort</label>
    <description>Give a table or a folder.</description>
    <file fileExtensions=".csv,.tsv">
      <name>table</name>
      <longflag>table</longflag>
      <description>A CSV file with a path column, and optionally label and subject.</description>
      <label>Table</label>
      <channel>input</channel>
    </file>
    <directory>
      <name>folder</name>
      <longflag>folder</longflag>
      <description>Used if there is no table: a folder with a subfolder of scans for each label.</description>
      <label>Folder</label>
      <channel>input</channel>
    </directory>
    <string>
      <name>outcome</name>
      <longflag>outcome</longflag>
      <description>Optional. A column of the table whose numbers are predicted in place of the labels.</description>
      <label>Outcome</label>
    </string>
    <string>
      <name>adjust</name>
      <longflag>adjust</longflag>
      <description>Optional. Columns of the table whose effects are removed, such as age, site.</description>
      <label>Adjust for</label>
    </string>
    <string>
      <name>conditionOn</name>
      <longflag>conditionOn</longflag>
      <description>Optional. Further columns whose values Synthesize scan can be given, separated by commas.</description>
      <label>Condition on</label>
    </string>
    <string-enumeration>
      <name>suv</name>
      <longflag>suv</longflag>
      <description>With yes, scans are converted to SUV by body weight, from their DICOM tags or BIDS sidecars, and their totals are used.</description>
      <label>Convert to SUV</label>
      <default>no</default>
      <element>no</element>
      <element>yes</element>
    </string-enumeration>
    <string>
      <name>frames</name>
      <longflag>frames</longflag>
      <description>Optional. The frames of dynamic scans to average: mean, a range such as 3-6, or a time after the injection such as 50-70min.</description>
      <label>Frames</label>
    </string>
    <string-enumeration>
      <name>align</name>
      <longflag>align</longflag>
      <description>Use none for scans that are in one space already, and rigid or affine to register them first.</description>
      <label>Alignment</label>
      <default>none</default>
      <element>none</element>
      <element>centre</element>
      <element>rigid</element>
      <element>affine</element>
    </string-enumeration>
    <image fileExtensions=".nrrd">
      <name>space</name>
      <longflag>space</longflag>
      <description>Optional. Every scan is registered to it, and masks lie in its space.</description>
      <label>Template of a standard space</label>
      <channel>input</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>secondSpace</name>
      <longflag>secondSpace</longflag>
      <description>Optional, such as an amyloid-positive one. Each scan is registered to the best mixture of the two.</description>
      <label>Second template</label>
      <channel>input</channel>
    </image>
    <image type="label" fileExtensions=".nrrd">
      <name>mask</name>
      <longflag>mask</longflag>
      <description>Optional. Only uptake inside it is analysed.</description>
      <label>Mask</label>
      <channel>input</channel>
    </image>
    <image type="label" fileExtensions=".nrrd">
      <name>referenceRegion</name>
      <longflag>referenceRegion</longflag>
      <description>Optional, such as the cerebellum. Scans are scaled to SUVR.</description>
      <label>Reference region</label>
      <channel>input</channel>
    </image>
  </parameters>
  <parameters>
    <label>Results</label>
    <description>Where they go.</description>
    <file fileExtensions=".h5">
      <name>model</name>
      <longflag>model</longflag>
      <description>The model file to write.</description>
      <label>Model</label>
      <channel>output</channel>
    </file>
    <file fileExtensions=".html">
      <name>report</name>
      <longflag>report</longflag>
      <description>The page to write. By default it goes beside the model.</description>
      <label>Report</label>
      <channel>output</channel>
    </file>
    <string>
      <name>notes</name>
      <description>What you should know about this result.</description>
      <label>Notes</label>
      <channel>output</channel>
    </string>
  </parameters>
  <parameters advanced="true">
    <label>Advanced</label>
    <description>Rarely needed.</description>
    <string>
      <name>labelColumn</name>
      <longflag>labelColumn</longflag>
      <description>The header of the labels, if it is not label.</description>
      <label>Label column</label>
    </string>
    <string>
      <name>categorical</name>
      <longflag>categorical</longflag>
      <description>Columns to adjust for or condition on whose numbers are names of groups, separated by commas.</description>
      <label>Categorical columns</label>
    </string>
    <double>
      <name>smooth</name>
      <longflag>smooth</longflag>
      <description>The full width at half maximum of a Gaussian filter. It helps with noisy scans.</description>
      <label>Smoothing (mm)</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>30</maximum><step>0.5</step></constraints>
    </double>
    <double>
      <name>spacing</name>
      <longflag>spacing</longflag>
      <description>Larger voxels are quicker. 0 keeps those of the scans.</description>
      <label>Voxel size (mm)</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>20</maximum><step>0.5</step></constraints>
    </double>
    <string-enumeration>
      <name>coverage</name>
      <longflag>coverage</longflag>
      <description>With common, only the region where every scan has data is analysed.</description>
      <label>Field of view</label>
      <default>common</default>
      <element>common</element>
      <element>all</element>
    </string-enumeration>
    <integer>
      <name>templates</name>
      <longflag>templates</longflag>
      <description>Use more if a label has distinct subtypes.</description>
      <label>Templates for each label</label>
      <default>1</default>
      <constraints><minimum>1</minimum><maximum>20</maximum><step>1</step></constraints>
    </integer>
    <string>
      <name>reach</name>
      <longflag>reach</longflag>
      <description>Over more than this length in mm, uptake grows or fades rather than moves. With auto it follows the size of the scan, and with none uptake only moves.</description>
      <label>Reach</label>
      <default>auto</default>
    </string>
    <string-enumeration>
      <name>rule</name>
      <longflag>rule</longflag>
      <description>With auto, several views of the scans are averaged by their evidence.</description>
      <label>Rule</label>
      <default>auto</default>
      <element>auto</element>
      <element>transport</element>
      <element>tangent</element>
      <element>image</element>
      <element>shared</element>
      <element>kernel</element>
    </string-enumeration>
    <integer>
      <name>seed</name>
      <longflag>seed</longflag>
      <description>The same seed gives the same model.</description>
      <label>Seed</label>
      <default>0</default>
    </integer>
  </parameters>
</executable>
