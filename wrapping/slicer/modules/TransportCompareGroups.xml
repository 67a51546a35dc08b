<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Compare groups</title>
  <description>Finds whether and where groups of scans differ, or follow a number such as age, with family-wise p-values. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Cohort</label>
    <description>Give a table or a folder, and what to compare.</description>
    <file fileExtensions=".csv,.tsv">
      <name>table</name>
      <longflag>table</longflag>
      <description>A CSV file with a path column, the column to compare by, and optionally subject.</description>
      <label>Table</label>
      <channel>input</channel>
    </file>
    <directory>
      <name>folder</name>
      <longflag>folder</longflag>
      <description>Used if there is no table: a folder with a subfolder of scans for each group.</description>
      <label>Folder</label>
      <channel>input</channel>
    </directory>
    <string>
      <name>by</name>
      <longflag>by</longflag>
      <description>The column of groups, or of numbers. For a folder it is label.</description>
      <label>Compare by</label>
      <default>label</default>
    </string>
    <string>
      <name>contrast</name>
      <longflag>contrast</longflag>
      <description>Optional. Two or more groups with the controls last, such as AD, CN.</description>
      <label>Groups</label>
    </string>
    <string>
      <name>adjust</name>
      <longflag>adjust</longflag>
      <description>Optional. Columns of the table whose effects are removed, such as age, site.</description>
      <label>Adjust for</label>
    </string>
    <string>
      <name>time</name>
      <longflag>time</longflag>
      <description>Optional. A column of visits or times. The change of each subject over it is then compared.</description>
      <label>Time</label>
    </string>
  </parameters>
  <parameters>
    <label>Preparation</label>
    <description>How the scans are brought into one space and one unit.</description>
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
    <double>
      <name>smooth</name>
      <longflag>smooth</longflag>
      <description>The full width at half maximum of a Gaussian filter. It helps with noisy scans.</description>
      <label>Smoothing (mm)</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>30</maximum><step>0.5</step></constraints>
    </double>
  </parameters>
  <parameters>
    <label>Results</label>
    <description>Each is optional. The volumes are in the common space.</description>
    <image fileExtensions=".nrrd">
      <name>statistic</name>
      <longflag>statistic</longflag>
      <description>The t statistic of each voxel, or F for three or more groups.</description>
      <label>Statistic</label>
      <channel>output</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>clusterPValues</name>
      <longflag>clusterPValues</longflag>
      <description>The family-wise p-value of the cluster that each voxel is in.</description>
      <label>Cluster p-values</label>
      <channel>output</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>percentChange</name>
      <longflag>percentChange</longflag>
      <description>The uptake gained or lost, in percent.</description>
      <label>Percent change</label>
      <channel>output</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>mean</name>
      <longflag>mean</longflag>
      <description>The mean of the prepared scans, to show the others over.</description>
      <label>Mean image</label>
      <channel>output</channel>
    </image>
    <table fileExtensions=".csv">
      <name>clusters</name>
      <longflag>clusters</longflag>
      <description>The p-value, volume and effect of each cluster, and its peak in RAS millimetres.</description>
      <label>Clusters</label>
      <channel>output</channel>
    </table>
    <table fileExtensions=".csv">
      <name>regions</name>
      <longflag>regions</longflag>
      <description>The change and its p-value in each region of the atlas.</description>
      <label>Regions</label>
      <channel>output</channel>
    </table>
    <file fileExtensions=".html">
      <name>report</name>
      <longflag>report</longflag>
      <description>A page with the findings, their pictures and the methods.</description>
      <label>Report</label>
      <channel>output</channel>
    </file>
    <double>
      <name>globalP</name>
      <description>The p-value of the test of the maps as a whole.</description>
      <label>Global p</label>
      <channel>output</channel>
    </double>
    <double>
      <name>threshold</name>
      <description>Threshold the statistic at this, either way, to see the clusters.</description>
      <label>Threshold</label>
      <channel>output</channel>
    </double>
    <string>
      <name>summary</name>
      <description>The findings, and what you should know about them.</description>
      <label>Summary</label>
      <channel>output</channel>
    </string>
  </parameters>
  <parameters advanced="true">
    <label>Advanced</label>
    <description>Rarely needed.</description>
    <file fileExtensions=".nii,.nii.gz,.nrrd">
      <name>atlas</name>
      <longflag>atlas</longflag>
      <description>A file of labels in the common space, with their names in a dseg.tsv beside it.</description>
      <label>Atlas</label>
      <channel>input</channel>
    </file>
    <image fileExtensions=".nrrd">
      <name>underlay</name>
      <longflag>underlay</longflag>
      <description>The report draws the change over this, such as a T1 template.</description>
      <label>Underlay</label>
      <channel>input</channel>
    </image>
    <integer>
      <name>permutations</name>
      <longflag>permutations</longflag>
      <description>More give finer p-values, and take longer.</description>
      <label>Permutations</label>
      <default>999</default>
      <constraints><minimum>19</minimum><maximum>100000</maximum><step>1</step></constraints>
    </integer>
    <double>
      <name>clusterP</name>
      <longflag>clusterP</longflag>
      <description>Clusters form where the one-sided p-value of a voxel is below this.</description>
      <label>Cluster-forming p</label>
      <default>0.001</default>
      <constraints><minimum>0.0001</minimum><maximum>0.1</maximum><step>0.0001</step></constraints>
    </double>
    <string>
      <name>categorical</name>
      <longflag>categorical</longflag>
      <description>Columns to adjust for whose numbers are names of groups, separated by commas.</description>
      <label>Categorical columns</label>
    </string>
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
    <string>
      <name>reach</name>
      <longflag>reach</longflag>
      <description>Over more than this length in mm, uptake grows or fades rather than moves. With auto it follows the size of the scan, and with none uptake only moves.</description>
      <label>Reach</label>
      <default>auto</default>
    </string>
    <integer>
      <name>seed</name>
      <longflag>seed</longflag>
      <description>The same seed gives the same p-values.</description>
      <label>Seed</label>
      <default>0</default>
    </integer>
  </parameters>
</executable>
