<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Lesion change</title>
  <description>Tells how each lesion grew, shrank, moved, appeared or went between two scans of one patient. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Scans</label>
    <description>The two scans, and how they compare.</description>
    <image fileExtensions=".nrrd">
      <name>before</name>
      <longflag>before</longflag>
      <description>The earlier scan. The results lie on its grid.</description>
      <label>Before</label>
      <channel>input</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>after</name>
      <longflag>after</longflag>
      <description>The later scan.</description>
      <label>After</label>
      <channel>input</channel>
    </image>
    <string-enumeration>
      <name>scale</name>
      <longflag>scale</longflag>
      <description>Same unit keeps the values, as suits SUVs. Reference region compares SUVR. Relative gives both scans one total.</description>
      <label>Scale</label>
      <default>choose</default>
      <element>choose</element>
      <element>same unit</element>
      <element>reference region</element>
      <element>relative</element>
    </string-enumeration>
    <image type="label" fileExtensions=".nrrd">
      <name>referenceRegion</name>
      <longflag>referenceRegion</longflag>
      <description>Each scan is divided by its mean here, if Scale says so.</description>
      <label>Reference region</label>
      <channel>input</channel>
    </image>
    <image type="label" fileExtensions=".nrrd">
      <name>regions</name>
      <longflag>regions</longflag>
      <description>Optional. The lesions, drawn on the earlier scan. Without it they are found.</description>
      <label>Regions</label>
      <channel>input</channel>
    </image>
    <string-enumeration>
      <name>align</name>
      <longflag>align</longflag>
      <description>Use none for scans that are in one space already, and rigid or affine to register them first.</description>
      <label>Alignment</label>
      <default>none</default>
      <element>none</element>
      <element>rigid</element>
      <element>affine</element>
    </string-enumeration>
  </parameters>
  <parameters>
    <label>Results</label>
    <description>Only the table is required.</description>
    <table fileExtensions=".csv">
      <name>lesions</name>
      <longflag>lesions</longflag>
      <description>The total, peak and volume of each lesion before and after, and its shift in RAS millimetres.</description>
      <label>Table</label>
      <channel>output</channel>
    </table>
    <image fileExtensions=".nrrd">
      <name>growth</name>
      <longflag>growth</longflag>
      <description>The growth in percent, where the uptake was before.</description>
      <label>Growth</label>
      <channel>output</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>newUptake</name>
      <longflag>newUptake</longflag>
      <description>Uptake that has no counterpart in the earlier scan.</description>
      <label>New uptake</label>
      <channel>output</channel>
    </image>
    <image type="label" fileExtensions=".nrrd">
      <name>labels</name>
      <longflag>labels</longflag>
      <description>Where each lesion of the table was measured.</description>
      <label>Lesions</label>
      <channel>output</channel>
    </image>
    <transform type="nonlinear" fileExtensions=".nrrd">
      <name>transform</name>
      <longflag>transform</longflag>
      <description>Takes each point of the earlier scan to where its uptake went.</description>
      <label>Transform</label>
      <channel>output</channel>
    </transform>
    <file fileExtensions=".html">
      <name>report</name>
      <longflag>report</longflag>
      <description>A page with the table and a picture of each lesion.</description>
      <label>Report</label>
      <channel>output</channel>
    </file>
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
    <image type="label" fileExtensions=".nrrd">
      <name>mask</name>
      <longflag>mask</longflag>
      <description>Optional. Only uptake inside it is analysed.</description>
      <label>Mask</label>
      <channel>input</channel>
    </image>
    <string-enumeration>
      <name>background</name>
      <longflag>background</longflag>
      <description>With keep, nothing is subtracted and the whole scans are mapped.</description>
      <label>Background</label>
      <default>subtract</default>
      <element>subtract</element>
      <element>keep</element>
    </string-enumeration>
    <double>
      <name>contrast</name>
      <longflag>contrast</longflag>
      <description>The least ratio of the peak of a lesion to the uptake round it.</description>
      <label>Contrast</label>
      <default>2</default>
      <constraints><minimum>1.1</minimum><maximum>20</maximum><step>0.1</step></constraints>
    </double>
    <string>
      <name>largest</name>
      <longflag>largest</longflag>
      <description>Uptake that fills more than a ball of this diameter is background. With auto, that is 100 to 120.</description>
      <label>Largest lesion (mm)</label>
      <default>auto</default>
    </string>
    <string>
      <name>reach</name>
      <longflag>reach</longflag>
      <description>The distance beyond which uptake grows or fades rather than moves. With auto, it follows the size of each lesion.</description>
      <label>Reach (mm)</label>
      <default>auto</default>
    </string>
    <double>
      <name>smooth</name>
      <longflag>smooth</longflag>
      <description>The full width at half maximum of a Gaussian filter. It helps with noisy scans.</description>
      <label>Smoothing (mm)</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>30</maximum><step>0.5</step></constraints>
    </double>
  </parameters>
</executable>
