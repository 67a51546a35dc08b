<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Deviation from controls</title>
  <description>Shows where a scan has more or less uptake than the controls of a model, with a family-wise p-value. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Inputs</label>
    <description>The controls and the scan.</description>
    <file fileExtensions=".h5">
      <name>model</name>
      <longflag>model</longflag>
      <description>A model file from Fit model or itk-lot, fitted to at least 19 controls.</description>
      <label>Model</label>
      <channel>input</channel>
    </file>
    <image fileExtensions=".nrrd">
      <name>volume</name>
      <longflag>volume</longflag>
      <description>It must be in the space of the controls, unless the model aligns scans itself.</description>
      <label>Volume</label>
      <channel>input</channel>
    </image>
    <string>
      <name>covariates</name>
      <longflag>covariates</longflag>
      <description>For a model that is adjusted, this scan's values, such as age=71.5, sex=F.</description>
      <label>Covariates</label>
    </string>
    <string>
      <name>controls</name>
      <longflag>controls</longflag>
      <description>The label of the controls, if the model has several and none is plainly negative.</description>
      <label>Controls</label>
    </string>
  </parameters>
  <parameters>
    <label>Results</label>
    <description>Each is optional. The volumes are in the space of the controls.</description>
    <image fileExtensions=".nrrd">
      <name>zMap</name>
      <longflag>zMap</longflag>
      <description>How many standard deviations each voxel lies from the expected uptake.</description>
      <label>Z-map</label>
      <channel>output</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>percentChange</name>
      <longflag>percentChange</longflag>
      <description>The change from the expected uptake, in percent.</description>
      <label>Percent change</label>
      <channel>output</channel>
    </image>
    <table fileExtensions=".csv">
      <name>clusters</name>
      <longflag>clusters</longflag>
      <description>The p-value, volume and change of each cluster, and its peak in RAS millimetres.</description>
      <label>Clusters</label>
      <channel>output</channel>
    </table>
    <file fileExtensions=".html">
      <name>report</name>
      <longflag>report</longflag>
      <description>A page with the finding, its pictures and the methods.</description>
      <label>Report</label>
      <channel>output</channel>
    </file>
    <double>
      <name>pValue</name>
      <description>The chance that a new control would deviate at least as much somewhere.</description>
      <label>Family-wise p</label>
      <channel>output</channel>
    </double>
    <double>
      <name>threshold</name>
      <description>Threshold the z-map at this, either way, to see the clusters.</description>
      <label>Threshold</label>
      <channel>output</channel>
    </double>
    <string>
      <name>summary</name>
      <description>The finding, and what you should know about it.</description>
      <label>Summary</label>
      <channel>output</channel>
    </string>
    <string>
      <name>warnings</name>
      <description>Reasons not to trust the result.</description>
      <label>Warnings</label>
      <channel>output</channel>
    </string>
  </parameters>
  <parameters advanced="true">
    <label>Advanced</label>
    <description>Both are optional, and lie in the space of the controls.</description>
    <file fileExtensions=".nii,.nii.gz,.nrrd">
      <name>atlas</name>
      <longflag>atlas</longflag>
      <description>A file of labels, with their names in a dseg.tsv beside it.</description>
      <label>Atlas</label>
      <channel>input</channel>
    </file>
    <image fileExtensions=".nrrd">
      <name>underlay</name>
      <longflag>underlay</longflag>
      <description>The report shows this in place of the scan.</description>
      <label>Underlay</label>
      <channel>input</channel>
    </image>
  </parameters>
</executable>
